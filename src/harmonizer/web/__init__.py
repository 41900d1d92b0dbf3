"""The web app: pages and a REST API, both over the operations in `service`."""
