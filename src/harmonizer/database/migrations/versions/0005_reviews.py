"""A job's name and starter, and the events of its review, which take in the sign-offs."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for name in ("name", "started_by"):
        op.add_column("jobs", sa.Column(name, sa.Text, nullable=False, server_default=""))
    op.create_table(
        "review_events",
        sa.Column("job_id", sa.String(64), sa.ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("about", sa.JSON(none_as_null=True)),
        sa.Column("answers", sa.Integer),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
    )
    op.execute(
        "INSERT INTO review_events (job_id, number, kind, name, version, text, time) "
        "SELECT job_id, ROW_NUMBER() OVER (PARTITION BY job_id ORDER BY version, id), "
        "'signed_off', name, version, '', created_at FROM sign_offs"
    )
    op.drop_table("sign_offs")
