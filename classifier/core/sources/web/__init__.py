"""Search services. A service's module says how to ask it and how to read its reply.

`transport` bounds each exchange, and `client` adds the cache, the rate limit and the back-off.
"""
