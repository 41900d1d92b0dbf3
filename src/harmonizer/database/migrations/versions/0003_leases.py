"""Who runs a job, until when, and how often it has been tried."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("lease_token", sa.Integer, nullable=False, server_default="0"))
    op.add_column("jobs", sa.Column("lease_holder", sa.Text))
    op.add_column("jobs", sa.Column("lease_until", sa.Double))
    op.add_column("jobs", sa.Column("attempts", sa.Integer, nullable=False, server_default="0"))
