"""What a model needs around it: providers, runners, skills, a trace and a sandbox. None of it knows a job."""
