from tests.bench.support import stage
from tests.support.gateway import gateway, phone, phones, unstarted

__all__ = ["gateway", "phone", "phones", "stage", "unstarted"]
