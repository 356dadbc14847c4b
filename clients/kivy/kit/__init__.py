"""Colours, text and the widgets that every screen is made of."""

from pinky_console.kit.actions import Action, run
from pinky_console.kit.buttons import Button, IconButton
from pinky_console.kit.choices import Checkbox, Options, Segmented, Select, Switch
from pinky_console.kit.control import Control
from pinky_console.kit.dialog import Dialog, Form, labelled
from pinky_console.kit.field import TextField
from pinky_console.kit.label import Icon, Label, Spinner
from pinky_console.kit.layout import Child, Column, Row, Stack, Wrap, divider, spacer
from pinky_console.kit.live import Live, Loaded
from pinky_console.kit.loop import loop
from pinky_console.kit.overlay import Layer, MenuItem, open_menu, toast
from pinky_console.kit.pictures import Picture, QrCode
from pinky_console.kit.pieces import (
    badge,
    banner,
    chip,
    copy_button,
    copyable,
    dot,
    emblem,
    empty_state,
    failure,
    list_row,
    page,
    panel,
    rows,
    section,
)
from pinky_console.kit.scroll import Scroll
from pinky_console.kit.theme import Style, Tone, px, theme
from pinky_console.kit.view import Box, Drawn, View
from pinky_console.kit.words import foreign, keystrokes, one_line, paragraphs, plain

__all__ = [
    "Action",
    "Box",
    "Button",
    "Checkbox",
    "Child",
    "Column",
    "Control",
    "Dialog",
    "Drawn",
    "Form",
    "Icon",
    "IconButton",
    "Label",
    "Layer",
    "Live",
    "Loaded",
    "MenuItem",
    "Options",
    "Picture",
    "QrCode",
    "Row",
    "Scroll",
    "Segmented",
    "Select",
    "Spinner",
    "Stack",
    "Style",
    "Switch",
    "TextField",
    "Tone",
    "View",
    "Wrap",
    "badge",
    "banner",
    "chip",
    "copy_button",
    "copyable",
    "divider",
    "dot",
    "emblem",
    "empty_state",
    "failure",
    "foreign",
    "keystrokes",
    "labelled",
    "list_row",
    "loop",
    "one_line",
    "open_menu",
    "page",
    "panel",
    "paragraphs",
    "plain",
    "px",
    "rows",
    "run",
    "section",
    "spacer",
    "theme",
    "toast",
]
