package app.pinky.companion.core

import org.junit.Assert.assertEquals

val FULL = Bounds(0, 0, 1080, 2400)

/** A view in an app. It acts as Android's TextView does. */
class Widget(
    val flags: Set<Flag> = setOf(Flag.VISIBLE),
    var text: String = "",
    var children: List<Widget?> = emptyList(),
    val editable: Boolean = false,
    var selection: List<Int> = listOf(-1, -1),
    val details: Message = emptyMap(),
) {
    var showsHint = Flag.SHOWS_HINT in flags
    var obeys = true
    var confirms = true
    var answers = true
    var reformat = { typed: String -> typed }
}

fun field(text: String, cursor: Int = text.length, vararg flags: Flag) =
    Widget(
        setOf(Flag.VISIBLE, Flag.FOCUSED, *flags),
        text,
        editable = true,
        selection = listOf(cursor, cursor),
    )

fun group(vararg children: Widget?) = Widget(children = children.toList())

/** Has display 0 alone. Like Android, it remembers its windows until told to forget them. */
class FakePhone(root: Widget? = null) : Phone {
    var state = Screen(1080, 2400, awake = true, locked = false, home = "")
    var shown = listOfNotNull(root?.let { window(it) })
    var active: Widget? = null
    var focus: Widget? = null
    var apps = emptyList<Pair<String, String>>()
    var onRead = { _: Widget -> }
    private var remembered: List<Window>? = null
    private var open = 0

    fun window(
        root: Widget?,
        layer: Int = 0,
        focused: Boolean = true,
        type: Int = Window.APPLICATION,
    ) = Window(type, layer, focused, focused, FULL) { view(root) }

    fun view(widget: Widget?, owner: String = ""): View? = widget?.let { Snapshot(it, owner) }

    /** The reply, once it is known that every view was closed. */
    fun ask(request: Message): Message =
        unframe(answer(request)).also { assertEquals("Views left open", 0, open) }

    fun ask(op: String, text: String = "") =
        ask(mapOf("id" to 1L, "op" to op, "display" to 0L, "text" to text))

    override fun forgetViews() {
        remembered = null
    }

    override fun screen(display: Int) = state.takeIf { display == 0 }

    override fun windows(display: Int) =
        if (display == 0) remembered ?: shown.also { remembered = it } else emptyList()

    override fun activeRoot(display: Int) = view(active.takeIf { display == 0 })

    override fun label(packageName: String) = apps.toMap()[packageName].orEmpty()

    override fun launchable() = apps.map { it.first }

    private inner class Snapshot(private val source: Widget, owner: String) : View {
        private var closed = false
        private val widget
            get() = source.also { check(!closed) { "Used after it was closed" } }

        init {
            onRead(source)
            open++
        }

        override var text = source.text
        override var selectionStart = source.selection[0]
        override var selectionEnd = source.selection[1]
        override val packageName = source.details.text("package").ifEmpty { owner }
        override val bounds
            get() = if ("bounds" in widget.details) widget.details.bounds() else FULL

        override val drawingOrder
            get() = widget.details.at<Long?>("drawing_order")?.toInt() ?: 0

        override val className
            get() = widget.details.text("class")

        override val resourceId
            get() = widget.details.text("id")

        override val description
            get() = widget.details.text("description")

        override val tooltip
            get() = widget.details.text("tooltip")

        override val hint
            get() = widget.details.text("hint")

        override val childCount
            get() = widget.children.size

        override val editable
            get() = widget.editable

        override val progress
            get() = widget.details["progress"]?.toString()?.toFloat() ?: Float.NaN

        override fun has(flag: Flag) =
            if (flag == Flag.SHOWS_HINT) widget.showsHint else flag in widget.flags

        override fun child(index: Int) = view(widget.children[index], packageName)

        override fun inputFocus() = view(focus)

        override fun refresh(): Boolean {
            if (!widget.answers) return false
            text = widget.text
            selectionStart = widget.selection[0]
            selectionEnd = widget.selection[1]
            return true
        }

        override fun setText(text: String): Boolean {
            if (!widget.obeys) return false
            widget.text = widget.reformat(text)
            widget.showsHint = false
            widget.selection = List(2) { widget.text.length }
            return widget.confirms
        }

        override fun moveCursor(position: Int): Boolean {
            val wanted = listOf(position, position)
            if (!widget.obeys || widget.selection == wanted || position > widget.text.length)
                return false
            widget.selection = wanted
            return widget.confirms
        }

        override fun close() {
            check(!closed) { "Closed twice" }
            closed = true
            open--
        }
    }
}
