"""Model providers, runners, skills, the trace and the sandbox. All are independent of jobs."""
