package app.pinky.companion.core

/** All that the core asks of Android. */
interface Phone {
    /** Drops whatever Android remembers of views and windows. */
    fun forgetViews()

    /** Null when there is no such display, or its windows cannot be read. */
    fun screen(display: Int): Screen?

    fun windows(display: Int): List<Window>

    /** The active window's root, for when Android lists no windows. The caller closes it. */
    fun activeRoot(display: Int): View?

    /** Empty when unknown. */
    fun label(packageName: String): String

    /** The packages with a launcher icon, once for each icon. */
    fun launchable(): List<String>
}

class Screen(
    val width: Int,
    val height: Int,
    val awake: Boolean,
    val locked: Boolean,
    val home: String,
)

class Window(
    /** One of AccessibilityWindowInfo's TYPE constants. */
    val type: Int,
    val layer: Int,
    val active: Boolean,
    val focused: Boolean,
    val bounds: Bounds,
    /** The caller closes it. */
    val root: () -> View?,
) {
    companion object {
        const val APPLICATION = 1
    }
}

class Bounds(val left: Int, val top: Int, val right: Int, val bottom: Int) {
    /** Never inverted, as Android's bounds of a view that was scrolled away can be. */
    fun cutTo(outer: Bounds): Bounds {
        val x = maxOf(outer.left, minOf(left, outer.right))
        val y = maxOf(outer.top, minOf(top, outer.bottom))
        return Bounds(
            x,
            y,
            maxOf(x, minOf(right, outer.right)),
            maxOf(y, minOf(bottom, outer.bottom)),
        )
    }
}

/** Each is sent as the bit of its position. */
enum class Flag {
    CLICKABLE,
    LONG_CLICKABLE,
    SCROLLABLE,
    ENABLED,
    FOCUSED,
    SELECTED,
    CHECKABLE,
    CHECKED,
    PASSWORD,
    VISIBLE,
    SHOWS_HINT,
    TEXT_ENTRY_KEY,
}

/** A view as it was when it was last read. What Android leaves unset is empty. */
interface View : AutoCloseable {
    val bounds: Bounds
    val drawingOrder: Int
    val className: String
    val resourceId: String
    val text: String
    val description: String
    val tooltip: String
    val hint: String
    val packageName: String
    val childCount: Int
    val editable: Boolean

    /** How far along its range it is, from 0 to 1. NaN when it has no range. */
    val progress: Float

    /** In UTF-16 units, or -1. The start lies after the end of a selection made backwards. */
    val selectionStart: Int
    val selectionEnd: Int

    fun has(flag: Flag): Boolean

    /** Null when it has gone. The caller closes it. */
    fun child(index: Int): View?

    /** The view below this one that Android says has the focus. The caller closes it. */
    fun inputFocus(): View?

    /** Reads it again. False when it has gone or its app does not answer. */
    fun refresh(): Boolean

    /** False when the app declined, and also when it did not answer in time. */
    fun setText(text: String): Boolean

    /** False also when the cursor was there already. */
    fun moveCursor(position: Int): Boolean
}

/** The windows of a display, lowest first. */
internal fun Phone.freshWindows(display: Int): List<Window> {
    forgetViews()
    val listed = windows(display)
    if (listed.isNotEmpty()) return listed.sortedBy { it.layer }
    // Android lists none just after a service connects, and on some phones never.
    val bounds = activeRoot(display)?.use { it.bounds } ?: return emptyList()
    return listOf(
        Window(Window.APPLICATION, 0, active = true, focused = true, bounds) { activeRoot(display) }
    )
}
