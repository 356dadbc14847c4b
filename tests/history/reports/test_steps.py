import json
import tracemalloc

import pytest

from pinky.model.errors import PinkyError
from pinky.model.exports import ExportFormat
from tests.history.reports.stored import TASK, exported, on_sqlite, save_steps, task


@pytest.mark.parametrize("count", [0, 120])
async def test_json_is_what_the_whole_task_would_give(history, exports, count):
    await history.save_task(task(task='点餐\n"now"'))
    nested = '{"via": [{"x": 1.5}, {}, []], "点": null}'
    await save_steps(history, range(1, 2 * count, 2), result="a\u2028b\nc", arguments=nested)

    whole = await history.export(TASK)

    assert len(whole["steps"]) == count
    assert (await exported(exports, "json")).decode() == json.dumps(whole, indent=2) + "\n"


@on_sqlite
async def test_a_wipe_meanwhile_fails_the_export(history, exports):
    await history.save_task(task())
    await save_steps(history, [1])
    export = await exports.open(TASK, ExportFormat.HTML)
    await history.database.execute("DELETE FROM tasks")

    with pytest.raises(PinkyError, match="wiped"):
        [piece async for piece in export.pieces]


@on_sqlite
@pytest.mark.parametrize("format", [ExportFormat.HTML, ExportFormat.JSON])
async def test_five_times_the_steps_take_no_more_memory(history, exports, format):
    async def peak(numbers):
        await save_steps(history, numbers, result="x" * 10_000)
        tracemalloc.start()
        try:
            async for _ in (await exports.open(TASK, format)).pieces:
                pass
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    await history.save_task(task())
    few = await peak(range(1, 101))

    assert await peak(range(101, 501)) < 2 * few
