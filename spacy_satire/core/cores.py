"""How many processes are worth starting."""


def available_cores() -> int:
    """The cores that this process may use, by its affinity and by its container's CPU quota (cgroup v1 or v2)."""
    from joblib import cpu_count  # here, because it imports NumPy, which reads its number of threads only once

    return cpu_count()
