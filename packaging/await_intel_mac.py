"""Waits for the release's job on the Intel Mac, and fails if that job got a runner and did not succeed.

python packaging/await_intel_mac.py RUN_ID

Once a runner is retired, GitHub either ends its jobs before their first step or keeps them queued for a day,
which `timeout-minutes` does not shorten. So the release cannot simply list this job under `needs`.
"""

import json
import subprocess
import sys
import time
from typing import Any

JOB = "intel-mac"
MINUTES_FOR_A_RUNNER = 20


def look_up_job(run_id: str) -> Any:
    jobs = json.loads(subprocess.check_output(["gh", "run", "view", run_id, "--json", "jobs"]))["jobs"]
    (job,) = (job for job in jobs if job["name"] == JOB)
    return job


def await_intel_mac(run_id: str) -> None:
    minutes = 0
    while (job := look_up_job(run_id))["status"] != "completed":
        has_runner = job["status"] == "in_progress" or job["steps"]
        if not has_runner and minutes >= MINUTES_FOR_A_RUNNER:
            break
        time.sleep(60)
        minutes += 1
    if not job["steps"]:
        print("::warning::No Intel Mac took the job, so this release has no download for one.")
    elif job["conclusion"] != "success":
        sys.exit(f"The Intel Mac's build ended in {job['conclusion']}, so nothing is published.")


if __name__ == "__main__":
    await_intel_mac(*sys.argv[1:])
