package app.pinky.companion

import android.graphics.Rect
import android.os.Build.VERSION.SDK_INT
import android.os.Bundle
import android.view.accessibility.AccessibilityNodeInfo
import app.pinky.companion.core.Bounds
import app.pinky.companion.core.Flag
import app.pinky.companion.core.View

internal fun CharSequence?.plain(): String = this?.toString().orEmpty()

internal fun Rect.toBounds() = Bounds(left, top, right, bottom)

@Suppress("DEPRECATION") // recycle() returns a node to a pool before Android 13.
internal class AndroidView(private val node: AccessibilityNodeInfo) : View {
    override val bounds
        get() = Rect().also { node.getBoundsInScreen(it) }.toBounds()

    override val drawingOrder
        get() = node.drawingOrder

    override val className
        get() = node.className.plain()

    override val resourceId
        get() = node.viewIdResourceName.plain()

    override val text
        get() = node.text.plain()

    override val description
        get() = node.contentDescription.plain()

    override val tooltip
        get() = if (SDK_INT >= 28) node.tooltipText.plain() else ""

    override val hint
        get() = node.hintText.plain()

    override val packageName
        get() = node.packageName.plain()

    override val childCount
        get() = node.childCount

    override val editable
        get() =
            node.isEditable ||
                AccessibilityNodeInfo.AccessibilityAction.ACTION_SET_TEXT in node.actionList

    override val progress
        get() = node.rangeInfo?.run { (current - min) / (max - min) } ?: Float.NaN

    override val selectionStart
        get() = node.textSelectionStart

    override val selectionEnd
        get() = node.textSelectionEnd

    override fun has(flag: Flag) =
        when (flag) {
            Flag.CLICKABLE -> node.isClickable
            Flag.LONG_CLICKABLE -> node.isLongClickable
            Flag.SCROLLABLE -> node.isScrollable
            Flag.ENABLED -> node.isEnabled
            Flag.FOCUSED -> node.isFocused
            Flag.SELECTED -> node.isSelected
            Flag.CHECKABLE -> node.isCheckable
            Flag.CHECKED -> node.isChecked
            Flag.PASSWORD -> node.isPassword
            Flag.VISIBLE -> node.isVisibleToUser
            Flag.SHOWS_HINT -> node.isShowingHintText
            Flag.TEXT_ENTRY_KEY -> SDK_INT >= 29 && node.isTextEntryKey
        }

    override fun child(index: Int) = node.getChild(index)?.let { AndroidView(it) }

    override fun inputFocus() =
        node.findFocus(AccessibilityNodeInfo.FOCUS_INPUT)?.let { AndroidView(it) }

    override fun refresh() = node.refresh()

    override fun setText(text: String): Boolean {
        val arguments = Bundle()
        arguments.putCharSequence(AccessibilityNodeInfo.ACTION_ARGUMENT_SET_TEXT_CHARSEQUENCE, text)
        return node.performAction(AccessibilityNodeInfo.ACTION_SET_TEXT, arguments)
    }

    override fun moveCursor(position: Int): Boolean {
        val arguments = Bundle()
        arguments.putInt(AccessibilityNodeInfo.ACTION_ARGUMENT_SELECTION_START_INT, position)
        arguments.putInt(AccessibilityNodeInfo.ACTION_ARGUMENT_SELECTION_END_INT, position)
        return node.performAction(AccessibilityNodeInfo.ACTION_SET_SELECTION, arguments)
    }

    override fun close() = node.recycle()
}
