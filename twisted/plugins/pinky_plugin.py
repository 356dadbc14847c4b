from twisted.application.service import ServiceMaker

pinky = ServiceMaker(
    "Pinky",
    "pinky.tap",
    "Lets agents operate phones while a person approves the risky steps.",
    "pinky",
)
