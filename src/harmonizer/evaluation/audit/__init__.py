"""Read an agent's trace, and flag whatever it reached for outside its workspace."""

from harmonizer.evaluation.audit.auditor import Audit, Violation, audit_trace

__all__ = ["Audit", "Violation", "audit_trace"]
