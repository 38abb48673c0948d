"""Gathers one tick's tests of Rects, points, lines and Masks."""

from __future__ import annotations

import collections
from types import FrameType
from typing import Any, Iterable

from .common import RECTS, Box, Rect, overlaps, shared_area, touching
from .exemptions import CURSOR, Exemptions
from .far_misses import FarMisses, Run
from .sides import Side, Sides, Test, box_of, class_of_rect, rect_of
from .sites import Site, Sites, function_name
from .syntax import RECEIVER

# Why a test is not judged.
UNREADABLE = "the recorder cannot read what it tests"
OWN_CALLBACK = "the game's own callback decides"

NO_LOOP = (None, True, None, None, None, None, 0)
LONGEST_LOOP = 1021  # It is a prime.


def reads_pixels(function: str) -> str:
    advice = f"record with --test {function}" if function else "put that in a function, and name it with --test"
    return f"the game goes on to read the pixels itself; {advice}"


def copies(rects: list[Any]) -> list[Any]:
    """copy() is faster, but only plain Rects have it for sure."""
    return list(map(Rect.copy if set(map(type, rects)) == {Rect} else rect_of, rects))


class Testing:
    def __init__(self, sites: Sites, sides: Sides, exemptions: Exemptions) -> None:
        self.sites, self.sides, self.exemptions = sites, sides, exemptions
        self.pixel_filters: dict[str, str] = {}  # The places whose hits the game follows with its own pixel test.
        self.redraw_filters: set[str] = set()  # Those whose hits only say which part of a picture to draw again.
        self.has_seen_any = False
        self.start_tick(0)

    def start_tick(self, near_step: int) -> None:
        self.tests: list[Test] = []
        self.far = FarMisses()
        self.margin = 4 * max(near_step, 4)  # A miss matters only if two steps can have brought the boxes together.
        self.unjudged: dict[tuple[str, str], list[int]] = {}  # By place and reason: the misses and the hits.
        # By the instruction, since one loop may test each axis apart: its code, whether the receiver is what stays,
        # its box, the area near that, the two lists of its Run, and the most that they may hold.
        self.loops: dict[int, Any] = {}
        self.last_runs: dict[Site, Run] = {}
        self.clear: dict[str, int] = collections.Counter()  # By place: the misses that are only counted.
        self.groups: dict[int, tuple[list[int], list[Any]]] = {}  # By its id: the members' ids and boxes.
        self.fresh_hit: Test | None = None  # The last test, if it was a box's hit.
        self.sides.start_tick()

    def count(self, by: str, is_hit: bool, why: str, times: int = 1) -> None:
        self.unjudged.setdefault((by, why), [0, 0])[is_hit] += times
        self.has_seen_any = True

    def name_of(self, site: Site, frame: FrameType) -> str:
        return self.sites.of_game(frame).name if site.is_library else site.name

    def members_of(self, group: Any, members: list[Any]) -> tuple[list[int], list[Any]]:
        """A group that is tested again and again in a tick is copied only when it has changed."""
        rects = [member.rect for member in members]
        ids, boxes = self.groups.get(id(group), ([], []))
        if boxes != rects or (members and (ids[0], ids[-1]) != (id(members[0]), id(members[-1]))):
            ids, boxes = self.groups[id(group)] = list(map(id, members)), copies(rects)
        return ids, boxes

    def around(self, rect: Any, site: Site) -> Any:
        margin = self.margin + 2 * site.reach
        return rect.inflate(margin, margin)

    def add(self, frame: FrameType, site: Site, is_hit: bool, kind: str | None, a: Side | None,
            b: Side | None) -> Test | None:
        """A side that is None is the mouse, which makes it no collision test."""
        self.fresh_hit = None
        if a is None or b is None or self.is_exempt(a, site) or self.is_exempt(b, site):
            return None
        for side in (a, b) if is_hit else ():
            if side.found and not side.found.owner.draws:
                self.sides.parts.adopt(side.found.owner)
        test = Test(is_hit, site, self.name_of(site, frame), kind, a, b)
        test.askers = self.sites.askers_of(site, frame)
        self.tests.append(test)
        self.has_seen_any = True
        if is_hit and kind == "box":
            self.fresh_hit = test
            if site.is_in_pixel_test():
                self.pixel_filters[test.by] = reads_pixels(function_name(frame))
        return test

    def is_exempt(self, side: Side, site: Site) -> bool:
        box = side.box
        if side.image or box is None or side.form not in ("rect", "point"):
            return False
        if box[2] > CURSOR or box[3] > CURSOR:
            # A floor may be as large as the screen, and show only its top.
            return self.exemptions.is_view(box) and not (side.found and side.found.owner.draws
                                                         and self.exemptions.is_mostly_out_of_sight(box))
        # A bullet passes the mouse too, but its line has tested many other places.
        is_mouse = not (side.found and side.found.owner.draws) and self.exemptions.is_mouse(box)
        site.mouse_balance = min(max(site.mouse_balance + (1 if is_mouse else -1), -8), 8)
        return is_mouse and site.mouse_balance >= 0

    def rects(self, frame: FrameType, is_hit: bool, rect: Any, other: Any) -> None:
        site, is_far = self.sites.at(frame, "colliderect"), False
        if is_hit:
            self.loops.clear()
        else:
            a, b = rect_of(rect), rect_of(other)
            is_far = not overlaps(self.around(a, site), b)
            if is_far and not site.takes_sample():
                return self.start_loop(frame, site, (rect, a), (other, b))
        test = self.near_rects(frame, site, is_hit, rect, other, True)
        if test:
            test.is_far = is_far

    def start_loop(self, frame: FrameType, site: Site, receiver: Any, argument: Any) -> None:
        """A far miss is most likely one turn of a loop, whose later turns the hook adds by itself."""
        last = self.last_runs.get(site)
        if last and last.boxes[-1] == (argument if site.keeps_receiver else receiver)[1]:
            site.keeps_receiver = not site.keeps_receiver
        (one, box), (other, other_box) = (receiver, argument) if site.keeps_receiver else (argument, receiver)
        key = self.key_of(one)
        if not (last and len(last.boxes) == 1):  # Unless it is no loop, this is seldom.
            paths = site.paths(RECEIVER if site.keeps_receiver else 0)
            found = None if self.sides.owner_of(one) else self.sides.owners.find(frame, paths, False)
            key = found._replace(value=None) if found and found.owner.anchor else key
        run = Run(len(self.tests), site, self.name_of(site, frame), "box", key, box, [self.key_of(other)], [other_box])
        self.far.add(run)
        self.last_runs[site] = run
        self.fresh_hit = None
        # The loop is left at another turn each time, so that each of its things may be a sample.
        self.loops[frame.f_lasti] = NO_LOOP if site.is_library or self.far.room < 0 else (
            frame.f_code, site.keeps_receiver, box, self.around(box, site), run.others, run.boxes,
            LONGEST_LOOP if site.far_count % 2 else site.far_count % LONGEST_LOOP)

    @staticmethod
    def key_of(thing: Any) -> Any:
        """What a far miss keeps of it, by which its owner can be found."""
        return thing if type(thing) in RECTS else None if type(thing) in (tuple, list) else id(thing)

    def near_rects(self, frame: FrameType, site: Site, is_hit: bool, rect: Any, other: Any,
                   is_argument: bool) -> Test | None:
        """`other` is the call's first argument, or else an item of that."""
        cls, sides = class_of_rect(rect), self.sides
        box_a, box_b = box_of(rect, cls), box_of(other, cls)
        if is_hit and any(self.exemptions.is_view(box) and type(thing) in RECTS and not sides.owners.of_rect(thing)
                          for thing, box in ((rect, box_a), (other, box_b))):
            return None  # A game may test all that it draws against the view, so this is found without more work.
        a = sides.of_argument(frame, site, RECEIVER, rect, box_a, "rect")
        if is_argument:
            b = sides.of_argument(frame, site, 0, other, box_b, "rect")
        else:
            found = sides.owner_of(other) or (sides.parts.of_rect(other) if is_hit and type(other) in RECTS else None)
            b = sides.side(found, other, box_b, "rect")
            b.label = b.label or ("" if b.found else site.label_of(0))
        return self.add(frame, site, is_hit, "box", a, b)

    def many(self, frame: FrameType, callee: str, rect: Any, others: Iterable[Any], stops_at_hit: bool) -> None:
        site, cls = self.sites.at(frame, callee), class_of_rect(rect)
        others = [*others]
        box, boxes = rect_of(rect), copies(others)
        near, end = touching(self.around(box, site), boxes), len(others)
        sample = site.far_count % len(others) if len(near) < len(others) and site.takes_sample() else None
        looked_at = near if sample is None or sample in near else sorted([*near, sample])
        own = box_of(rect, cls)
        for i in looked_at:
            is_hit = shared_area(own, box_of(others[i], cls)) > 0
            test = self.near_rects(frame, site, is_hit, rect, others[i], False)
            if test and i == sample and sample not in near:
                test.is_far = True
            if is_hit and stops_at_hit:
                end = i
                break
        self.far.add(Run(len(self.tests), site, self.name_of(site, frame), "box", self.key_of(rect), box,
                         [*map(self.key_of, others[:end])], boxes[:end], looked_at))

    def shape(self, frame: FrameType, callee: str, is_hit: bool, rect: Any, value: Any, box: Box, form: str) -> None:
        """A Rect against a point or a line, which lies in that box."""
        site = self.sites.at(frame, callee)
        is_far = not is_hit and not overlaps(self.around(rect_of(rect), site), box)
        own = box_of(rect, class_of_rect(rect))
        if form == "point" and self.exemptions.is_view(own):
            return
        if is_far and not site.takes_sample():
            self.clear[self.name_of(site, frame)] += 1
            return
        b = self.sides.of_argument(frame, site, 0, value, box, form)
        a = b and self.sides.of_argument(frame, site, RECEIVER, rect, own, "rect")
        test = self.add(frame, site, is_hit, "box" if form == "point" else "shape", a, b)
        if test:
            test.is_far = is_far

    def masks(self, frame: FrameType, callee: str, is_hit: bool, mask: Any, other: Any, offset: Any) -> None:
        site, sides = self.sites.at(frame, callee), self.sides
        a, b = (sides.of_argument(frame, site, index, None, None, None) for index in (RECEIVER, 0))
        test = self.add(frame, site, is_hit, "pixels", a and sides.of_mask(a, mask), b and sides.of_mask(b, other))
        if test:
            test.offset = int(offset[0]), int(offset[1])
            test.is_far = not overlaps(self.around(Rect((0, 0), mask.get_size()), site), test.offset, other.get_size())

    def clipped(self, frame: FrameType) -> None:
        """Rect.clip() is a test only as the first step of the game's own pixel test."""
        site = self.sites.at(frame, "clip")
        if site.is_in_pixel_test():
            self.count(site.name, True, reads_pixels(function_name(frame)))

    def read_pixel(self, frame: FrameType, source: Any) -> None:
        """One pixel that decides nothing may be for the colour of a spark."""
        hit, site = self.fresh_hit, self.sites.at(frame, "get_at")
        assert hit
        if not site.may_test_pixels():
            return
        hit.pixels_read += 1
        if hit.pixels_read == 1 and site.call and not site.call.is_in_condition():
            return
        self.fresh_hit = None
        sizes = [side.box[2:] for side in (hit.a, hit.b) if side.box]
        sizes += [(side.image.w, side.image.h) for side in (hit.a, hit.b) if side.image]
        if source.get_size() in sizes:
            # The function to name is the one that made the box's test, or else the one that it called.
            while frame.f_back and frame.f_code is not hit.site.code and frame.f_back.f_code is not hit.site.code:
                frame = frame.f_back
            caller = frame.f_back if frame.f_code is not hit.site.code else None
            self.pixel_filters[hit.by] = reads_pixels(function_name(frame) or (function_name(caller) if caller else ""))

    def drew_piece(self, site: Site, source: Any, is_wipe: bool) -> None:
        """A piece of a picture that is drawn just after a box's hit may be what that test was for."""
        hit = self.fresh_hit
        assert hit and hit.a.box and hit.b.box
        (file, line), (hit_file, hit_line) = site.name.rsplit(":", 1), hit.by.rsplit(":", 1)
        if file == hit_file and 0 < int(line) - int(hit_line) <= 3:
            if is_wipe:
                self.exemptions.redraw_places.add(hit.by)
            elif source.get_size() in (hit.a.box[2:], hit.b.box[2:]):
                self.redraw_filters.add(hit.by)  # Else it is a frame of a sheet, such as an explosion's.
