package app.pinky.companion.core

import org.junit.Assert.assertEquals
import org.junit.Assert.assertTrue
import org.junit.Test

private fun widget(view: Message?): Widget? =
    view?.let {
        val flags = view.at<List<String>>("flags").map { Flag.valueOf(it.uppercase()) }
        Widget(
            flags.toSet(),
            view.text("text"),
            view.at<List<Message?>?>("children").orEmpty().map { widget(it) },
            details = view,
        )
    }

private fun FakePhone.nodes() =
    ask("tree").at<Message>("result").list("windows").flatMap { it.at<List<List<Any>>>("nodes") }

private fun FakePhone.assertTooLarge(limit: String) {
    val reply = ask("tree")
    assertEquals("too_large", reply["error"])
    assertTrue(reply.text("message"), limit in reply.text("message"))
}

private fun nested(levels: Int) = (2..levels).fold(Widget()) { inner, _ -> group(inner) }

private fun wide(children: Int, child: Widget = Widget()) =
    Widget(children = List(children) { child })

class TreeTest {
    @Test
    fun `screens are read as in the vectors`() =
        eachVector("trees") { case ->
            val screen = case.at<Message>("screen")
            val phone = FakePhone()
            phone.state =
                with(screen) {
                    Screen(int("width"), int("height"), at("awake"), at("locked"), at("home"))
                }
            phone.apps = screen.at<Map<String, String>>("labels").toList()
            phone.active = widget(screen.at("active_root"))
            phone.shown =
                screen.list("windows").map {
                    Window(
                        it.int("type"),
                        it.int("layer"),
                        it.at("active"),
                        it.at("focused"),
                        it.bounds(),
                    ) {
                        phone.view(widget(it.at("root")))
                    }
                }
            assertEquals(case["result"], phone.ask("tree")["result"])
        }

    @Test
    fun `a slider with no text gives its position`() {
        fun said(kind: String, progress: Float, text: String = ""): Any {
            val details = mapOf("class" to "android.widget.$kind", "progress" to progress)
            return FakePhone(Widget(text = text, details = details)).nodes().single()[9]
        }
        assertEquals("47%", said("SeekBar", 7f / 15))
        assertEquals("Loud", said("SeekBar", 1f, "Loud"))
        assertEquals("", said("SeekBar", Float.NaN))
        assertEquals("", said("ProgressBar", 0.5f))
    }

    @Test
    fun `a tree never comes from the cache`() {
        val phone = FakePhone(Widget())
        assertEquals(1, phone.nodes().size)
        phone.shown = listOf(phone.window(wide(2)))
        assertEquals(3, phone.nodes().size)
    }

    @Test
    fun `500 levels are read and one more is too large`() {
        assertEquals(499L, FakePhone(nested(500)).nodes().last()[0])
        FakePhone(nested(501)).assertTooLarge("500 levels")
    }

    @Test
    fun `20,000 nodes are read and one more, in any window, is too large`() {
        val phone = FakePhone(wide(19_999))
        assertEquals(20_000, phone.nodes().size)
        phone.shown += phone.window(Widget())
        phone.assertTooLarge("20000 nodes")
    }

    @Test
    fun `invisible views do not count as nodes, but their walk is bounded`() {
        val invisible = Widget(flags = emptySet())
        assertEquals(1, FakePhone(wide(30_000, invisible)).nodes().size)
        FakePhone(wide(MAX_VISITS, invisible)).assertTooLarge("100000 views")
    }

    @Test
    fun `a view that holds itself ends the walk`() {
        val loop = Widget(flags = emptySet()).apply { children = listOf(this, this) }
        FakePhone(loop).assertTooLarge("500 levels")
    }

    @Test
    fun `8 MiB counts bytes, not characters`() {
        FakePhone(wide(30, Widget(text = "茶".repeat(100_000)))).assertTooLarge("8 MiB")
    }

    @Test
    fun `a walk through too much text stops early`() {
        val phone = FakePhone(wide(10_000, Widget(text = "x".repeat(100_000))))
        var read = 0
        phone.onRead = { read++ }
        phone.assertTooLarge("8 MiB")
        assertTrue(read < 100)
    }

    @Test
    fun `an error in the middle of a walk is a failure, not part of a tree`() {
        val broken = Widget()
        val phone = FakePhone(group(group(Widget(), broken)))
        phone.onRead = { if (it === broken) throw NoSuchMethodError("getChild") }
        val failure =
            mapOf(
                "type" to "reply",
                "id" to 1L,
                "error" to "failed",
                "message" to "NoSuchMethodError: getChild",
            )
        assertEquals(failure, phone.ask("tree"))
    }
}
