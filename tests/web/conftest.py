from tests.support.browser import browser, page
from tests.support.gateway import gateway, phone, phones, unstarted

__all__ = ["browser", "gateway", "page", "phone", "phones", "unstarted"]
