"""A job's agent in a throwaway container, which can read the job's folder and reach no shared state.

The container works on a private copy of the ledger and prints what it decides. The host puts each of those
decisions to the gate again, so it has to trust nothing that ran inside.
"""
