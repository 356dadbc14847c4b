"""An agent's own question to the person. The answer is recorded, and grants nothing."""

from pinky.gateway.steps.step import Step
from pinky.gateway.tools.calling import Calling
from pinky.model.errands import Errand, Purpose
from pinky.model.results import Result
from pinky.screen import quote

_GRANTS_NOTHING = "Steps that the rules ask about will still ask."


async def request_approval(calling: Calling) -> Result:
    question = Errand(
        purpose=Purpose.QUESTION,
        action="Ask a question",
        details=calling.arguments.get("details", ""),
    )

    async def script(step: Step) -> None:
        note = await step.ask(question)
        said = f"The person said yes. note: {quote(note)}" if note else "The person said yes."
        step.conclude(f"{said}\n{_GRANTS_NOTHING}")

    return await calling.act(script, looks=False, intent=calling.arguments["summary"])
