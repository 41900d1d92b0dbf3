"""Scripted model servers on loopback. They test the machinery around a model, and say nothing about one."""

from agent_support.scripted import Call, Fail, Hang, Reply, ScriptedModel

__all__ = ["Call", "Fail", "Hang", "Reply", "ScriptedModel"]
