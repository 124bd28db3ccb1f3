"""Makes a character perform a recording: python3 speak.py VOICE.wav OUT.gif"""

import sys

import troupe

voice, output = sys.argv[1:]

mouth = troupe.lipsync(voice)
print("shapes:", *(cue.shape for cue in mouth.cues()))

score = troupe.perform(voice, character="head", mood="happy")
score.add_effect("aside", "look", yaw_deg=25, duration_ms=600)
score.timelines[0].add_track("a glance", "launch").add(200, effect="aside")

take = troupe.Take(score, character="head")
samples = take.sample(rate_hz=60)
widest = samples["viseme.aa"].argmax()
print(f"the mouth is widest at {samples.times_ms[widest]:.0f} ms")

take.render(output, size=(160, 160), rate_hz=15)
