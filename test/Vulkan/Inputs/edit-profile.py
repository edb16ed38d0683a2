"""Prints a profile of one device with changes: +FEATURE, -FEATURE, LIMIT=NUMBER or FIELD=TEXT."""

import json
import sys

with open(sys.argv[1]) as file:
    profile = json.load(file)
device = profile["devices"][0]
for change in sys.argv[2:]:
    names = device["spirvExtensions" if "SPV_" in change else "features"]
    key, _, value = change.partition("=")
    if change.startswith("+"):
        names.append(change[1:])
    elif change.startswith("-"):
        names.remove(change[1:])
    elif value.isdigit():
        device["limits"][key] = int(value)
    else:
        device[key] = value.split(",") if key.endswith("Formats") else value
print(json.dumps(profile | {"devices": [device]}))
