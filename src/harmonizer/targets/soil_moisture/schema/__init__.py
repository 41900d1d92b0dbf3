"""The LinkML schema, what is generated from it, and examples of valid and invalid rows."""
