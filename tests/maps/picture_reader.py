"""Reads the geometry of a map back from its SVG document."""

import re
from itertools import pairwise
from math import ceil, dist
from typing import NamedTuple
from xml.etree import ElementTree


class DrawnExit(NamedTuple):
    source: int
    destination: int
    classes: set
    labels: list
    tag: tuple  # left, top, right and bottom
    points: list  # along its line, about 2 pixels apart
    arrowhead: list  # along its outline


def read_rectangle(element):
    x, y, width, height = (float(element.get(name)) for name in ("x", "y", "width", "height"))
    return x, y, x + width, y + height


def contains_point(rectangle, point, margin=0):
    left, top, right, bottom = rectangle
    return left - margin < point[0] < right + margin and top - margin < point[1] < bottom + margin


def are_overlapping(first, second):
    return first[0] < second[2] and second[0] < first[2] and first[1] < second[3] and second[1] < first[3]


def interpolate(start, end, fraction):
    return tuple(a + (b - a) * fraction for a, b in zip(start, end, strict=True))


def parse_points(text):
    return [tuple(map(float, pair.split(","))) for pair in text.split()]


def sample_polyline(vertices):
    return [
        interpolate(start, end, index / count)
        for start, end in pairwise(vertices)
        for count in [ceil(dist(start, end) / 2) or 1]
        for index in range(count + 1)
    ]


def sample_path(path_data):
    vertices = []
    for command, arguments in re.findall(r"([MLQ])([^MLQ]+)", path_data):
        points = parse_points(arguments)
        if command == "Q":
            start, (control, end) = vertices[-1], points
            fractions = (index / 6 for index in range(1, 7))
            points = [interpolate(interpolate(start, control, t), interpolate(control, end, t), t) for t in fractions]
        vertices += points
    return sample_polyline(vertices)


def read_exit(group):
    head = group.find("{*}polygon")
    vertices = [] if head is None else parse_points(head.get("points"))
    return DrawnExit(
        int(group.get("data-from")),
        int(group.get("data-to")),
        set(group.get("class").split()),
        group.find("{*}text").text.split("/"),
        read_rectangle(group.find("{*}rect")),
        sample_path(group.find("{*}path").get("d")),
        sample_polyline(vertices + vertices[:1]),
    )


class Picture:
    def __init__(self, svg):
        self.document = ElementTree.fromstring(svg)
        self.rooms = {int(group.get("data-room")): group for group in self.document.iterfind(".//{*}g[@data-room]")}
        self.boxes = {room: read_rectangle(group.find("{*}rect")) for room, group in self.rooms.items()}
        self.exits = [read_exit(group) for group in self.document.iterfind(".//{*}g[@data-from]")]

    def get_center(self, room):
        left, top, right, bottom = self.boxes[room]
        return (left + right) / 2, (top + bottom) / 2

    def get_text(self, room):
        return " ".join("".join(text.itertext()) for text in self.rooms[room].iterfind("{*}text"))

    def list_collisions(self):
        """Return each box or label that another box, label, line or arrowhead overlaps."""
        rectangles = [*self.boxes.items(), *((drawn, drawn.tag) for drawn in self.exits)]
        buckets = {}
        for owner, rectangle in rectangles:
            for x in range(int(rectangle[0] - 2) // 50, int(rectangle[2] + 2) // 50 + 1):
                for y in range(int(rectangle[1] - 2) // 50, int(rectangle[3] + 2) // 50 + 1):
                    buckets.setdefault((x, y), []).append((owner, rectangle))
        collisions = {
            (first, second)
            for bucket in buckets.values()
            for owner, first in bucket
            for other, second in bucket
            if owner is not other and are_overlapping(first, second)
        }
        for drawn in self.exits:
            for points in drawn.points, drawn.arrowhead:
                for point in points:
                    for owner, rectangle in buckets.get((point[0] // 50, point[1] // 50), ()):
                        # A line is 2 pixels wide, and ends under the rounded corner of a box.
                        margin = -2.5 if isinstance(owner, int) else 1
                        if not (owner is drawn and points is drawn.points) and contains_point(rectangle, point, margin):
                            collisions.add((rectangle, (drawn.source, drawn.destination)))
        return list(collisions)
