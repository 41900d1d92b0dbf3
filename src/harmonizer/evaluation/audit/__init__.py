"""Read an agent's trace, and flag each attempt to access something outside its workspace."""

from harmonizer.evaluation.audit.auditor import Audit, Violation, audit_trace

__all__ = ["Audit", "Violation", "audit_trace"]
