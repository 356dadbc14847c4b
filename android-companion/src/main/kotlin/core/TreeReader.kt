package app.pinky.companion.core

internal const val MAX_NODES = 20_000

private val WINDOW_TYPES =
    mapOf(1 to "application", 2 to "input_method", 3 to "system", 4 to "overlay", 5 to "divider")

/** One read of a display. The limits count all of its windows together. */
internal class TreeReader(private val phone: Phone, private val display: Int) {
    private var nodeCount = 0
    private var characters = 0L

    fun read(): Message {
        val screen =
            phone.screen(display) ?: throw Failure("no_display", "There is no display $display.")
        return mapOf(
            "width" to screen.width,
            "height" to screen.height,
            "awake" to screen.awake,
            "locked" to screen.locked,
            "home" to screen.home,
            "windows" to phone.freshWindows(display).map { describe(it) },
        )
    }

    private fun describe(window: Window): Message =
        window.root().use { root ->
            val owner = root?.packageName.orEmpty()
            mapOf(
                "type" to (WINDOW_TYPES[window.type] ?: "other"),
                "layer" to window.layer,
                "active" to window.active,
                "focused" to window.focused,
                "package" to owner,
                "label" to if (owner.isEmpty()) "" else phone.label(owner),
                "bounds" to with(window.bounds) { listOf(left, top, right, bottom) },
                "nodes" to root?.let { nodes(it, window.bounds) },
            )
        }

    private fun nodes(root: View, window: Bounds): List<List<Any>> {
        val owner = root.packageName
        val nodes = ArrayList<List<Any>>()
        val path = arrayOfNulls<View>(MAX_LEVELS)
        var sentLevels =
            0 // Of the path. The rest is invisible, and sent only if something below it is.
        walk<Nothing>(root) { view, depth ->
            path[depth] = view
            sentLevels = minOf(sentLevels, depth)
            if (view.has(Flag.VISIBLE) || view.has(Flag.FOCUSED)) {
                for (level in sentLevels..depth) nodes.add(
                    counted(node(path[level]!!, level, window, owner))
                )
                sentLevels = depth + 1
            }
            null
        }
        return nodes
    }

    private fun counted(node: List<Any>): List<Any> {
        if (++nodeCount > MAX_NODES) throw tooLarge("$MAX_NODES nodes")
        // A character is at least a byte, so this gives up before a huge screen fills the memory.
        for (value in node) if (value is String) characters += value.length
        if (characters > MAX_SENT_BYTES) throw tooLarge("8 MiB of text")
        return node
    }
}

/** Only a slider's. A progress bar moves by itself, and its screen would never hold still. */
private fun position(view: View): String {
    val progress = if (view.className.endsWith("SeekBar")) view.progress else Float.NaN
    return if (progress in 0f..1f) "${Math.round(100 * progress)}%" else ""
}

private fun node(view: View, depth: Int, window: Bounds, owner: String): List<Any> {
    val bounds = view.bounds.cutTo(window)
    val text = view.text.ifEmpty { position(view) }
    return listOf(
        depth,
        Flag.entries.sumOf { if (view.has(it)) 1 shl it.ordinal else 0 },
        bounds.left,
        bounds.top,
        bounds.right,
        bounds.bottom,
        view.drawingOrder,
        view.className,
        view.resourceId,
        // Android itself shows the character typed last.
        if (view.has(Flag.PASSWORD)) "•".repeat(text.codePointCount(0, text.length)) else text,
        view.description.ifEmpty { view.tooltip },
        view.hint,
        if (view.packageName == owner) "" else view.packageName,
    )
}
