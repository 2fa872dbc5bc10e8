"""The kinds of job, a module each. The JOB_KINDS setting lists them."""
