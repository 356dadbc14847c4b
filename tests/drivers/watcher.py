from pinky.model.phones import PhoneState
from tests.support.loop import until


class Watcher:
    """Keeps what discovery says, as the gateway would."""

    def __init__(self):
        self.phones = {}
        self.drivers = {}
        self.problem = None
        self.events = []

    def attached(self, phone, driver):
        self.phones[phone.id], self.drivers[phone.id] = phone, driver
        self.events.append((phone.id, phone.state))

    def detached(self, phone_id):
        del self.phones[phone_id], self.drivers[phone_id]
        self.events.append((phone_id, "detached"))

    def troubled(self, platform, problem):
        self.problem = problem
        self.events.append((platform, "troubled" if problem else "well"))

    async def sees(self, phone_id, state=PhoneState.READY):
        """Wait for a phone to be in a state, and return its driver."""
        await until(lambda: phone_id in self.phones and self.phones[phone_id].state is state)
        return self.drivers[phone_id]
