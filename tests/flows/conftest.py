from tests.support.gateway import gateway, phone, phones, unstarted

__all__ = ["gateway", "phone", "phones", "unstarted"]
