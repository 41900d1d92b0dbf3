"""Everything that a person can do through the web app. Pages and API routes only call these operations.

Each is reached from a `UserService`, which knows who is acting. They block: call them off the event loop.
"""
