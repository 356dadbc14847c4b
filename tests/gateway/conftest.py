from tests.support.deadlines import timeouts
from tests.support.gateway import gateway, phone, phones, unstarted
from tests.support.settling import brief_settling

__all__ = ["brief_settling", "gateway", "phone", "phones", "timeouts", "unstarted"]
