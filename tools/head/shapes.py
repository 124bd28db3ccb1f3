"""The morph targets, as poses: the Oculus visemes, and expressions under ARKit's names."""

from typing import NamedTuple

from .eyes import Eye
from .face import Pose
from .mouth import Mouth

VISEMES = {
    "sil": Mouth(half_width=23.5, curve=4.6),
    "PP": Mouth(half_width=21.5, curve=1, fullness=0.5, pout=1.2, cheeks=(1.5, 1.5)),
    "FF": Mouth(half_width=24, curve=1, upper=6.5, lower=1.2, corners=-0.5, tuck=5.5, upper_teeth_ahead=3.2),
    "TH": Mouth(half_width=23, curve=2, jaw=7, upper=4.5, lower=2.5, tongue_up=8, tongue_ahead=15),
    "DD": Mouth(half_width=25, curve=3, jaw=5, upper=4, lower=4.5, tongue_up=8, tongue_ahead=2),
    "kk": Mouth(half_width=24.5, curve=2, jaw=9.5, upper=3.5, lower=4, tongue_ahead=-6, tongue_hump=9),
    "CH": Mouth(half_width=18, curve=0, jaw=1, upper=7, lower=8, taper=0.8, fullness=1.15, side_rim=4, pout=6,
                tongue_ahead=-5),
    "SS": Mouth(half_width=28.5, curve=4, upper=4, lower=7, taper=1.1, fullness=0.85, tongue_ahead=-5),
    "nn": Mouth(half_width=22.5, curve=3, jaw=8, upper=2.5, lower=1.5, tongue_up=12, tongue_ahead=3),
    "RR": Mouth(half_width=16.5, curve=0.5, jaw=4.5, upper=4, lower=2.5, taper=1, side_rim=4, pout=4.5, tongue_up=4),
    "aa": Mouth(half_width=23.5, curve=1, jaw=19, upper=5, lower=3, taper=0.95, side_rim=3, tongue_up=2, tongue_hump=4),
    "E": Mouth(half_width=29, curve=4, jaw=11, upper=4, lower=3, taper=1.05, fullness=0.9, tongue_hump=4),
    "I": Mouth(half_width=31, curve=6, jaw=5, upper=3, lower=3.5, fullness=0.8, tongue_hump=5),
    "O": Mouth(half_width=14, curve=0, jaw=15, upper=5, lower=1, corners=-1, taper=1, side_rim=5, pout=7,
               upper_teeth_ahead=-3),
    "U": Mouth(half_width=7.5, curve=0, jaw=7, upper=2, lower=1, corners=-1, taper=1, fullness=1.2, side_rim=6.5,
               pout=11, upper_teeth_ahead=-5),
}

MOUTHS = {
    "jawOpen": Mouth(jaw=19, upper=5.5, lower=3, taper=0.85, tongue_up=5, tongue_hump=7),
    "mouthPucker": Mouth(half_width=13, curve=0, fullness=1.2, side_rim=4.5, pout=7),
    "mouthLeft": Mouth(shift=10),
    "mouthRight": Mouth(shift=-10),
    "mouthSmileLeft": Mouth(smile=(8.5, 0)),
    "mouthSmileRight": Mouth(smile=(0, 8.5)),
    "mouthFrownLeft": Mouth(smile=(-11, 0)),
    "mouthFrownRight": Mouth(smile=(0, -11)),
    "cheekSquintLeft": Mouth(cheeks=(4, 0)),
    "cheekSquintRight": Mouth(cheeks=(0, 4)),
}

# Each is made for the left and for the right.
EYES = {
    "eyeBlink": Eye(shut=1),
    "eyeWide": Eye(upper_lid=5.5, lower_lid=-1.5),
    "eyeSquint": Eye(upper_lid=-2, lower_lid=11),
    "eyeLookUp": Eye(upper_lid=3, lower_lid=2),
    "eyeLookDown": Eye(upper_lid=-8, lower_lid=-1.5),
    "browDown": Eye(brow_inner=-10, brow_middle=-7, brow_outer=1, brow_knit=4),
    "browOuterUp": Eye(brow_inner=2, brow_middle=7, brow_outer=8),
    # Not ARKit's. They are apart from the brows so that a blink can undo them.
    "eyeGlare": Eye(upper_lid=-6, lid_slant=-10),
    "eyeDroop": Eye(upper_lid=-4.5, lid_slant=8),
}
INNER_BROW_UP = Eye(brow_inner=11, brow_middle=2, brow_outer=-2, brow_knit=1.5)

# Not ARKit's: added to a full blink, it bends the shut lids into a happy arch.
SHUT, ARCHED = Eye(shut=1), Eye(shut=1, upper_lid=15, lower_lid=15)


class Shape(NamedTuple):
    """The step to `end` from `start`."""

    end: Pose
    start: Pose = Pose()


def shapes() -> dict[str, Shape]:
    made = {f"viseme_{name}": Shape(Pose(mouth)) for name, mouth in VISEMES.items()}
    made |= {name: Shape(Pose(mouth)) for name, mouth in MOUTHS.items()}
    for name, eye in EYES.items():
        made[f"{name}Left"] = Shape(Pose(left=eye))
        made[f"{name}Right"] = Shape(Pose(right=eye))
    made["browInnerUp"] = Shape(Pose(left=INNER_BROW_UP, right=INNER_BROW_UP))
    made["eyeArchLeft"] = Shape(Pose(left=ARCHED), Pose(left=SHUT))
    made["eyeArchRight"] = Shape(Pose(right=ARCHED), Pose(right=SHUT))
    return made
