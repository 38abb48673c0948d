#!/usr/bin/python3
"""Draws the demo level into assets/levels/. It shows each role, and has one fault for each rule of the audit."""

import math

from make_art import ASSETS, CLEAR, Color, Shader, grain, masonry, ramp, rgb, save

SIDE = 16
# A tile's id is its character's place in LEGEND.
LEGEND = "#=/lcip.t*-H^smDd"
ROOMS = """
##############################
#............................#
#..t.......t........t.D.......
#.....................d.......
#..................=====p=====
#........==H-................#
#..........H.................#
#...---....H......t....#######
#..........H...........#.....#
#..........H....^^.....#.....#
#..........H../====....#.....#
#......s.i.H./#####..........#
#====l=======######=c========#
##############################
""".split()
# Each tile's collision shape, in Tiled's words. The faulty ones say why.
WHOLE = '<object id="1" x="0" y="0" width="16" height="16"/>'
SHAPES = {
    "#": WHOLE,
    "=": WHOLE,
    "/": '<object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object>',
    "l": '<object id="1" x="0" y="1" width="16" height="15"/>',  # A pixel too low: a lip.
    "c": '<object id="1" x="0.5" y="0" width="15.5" height="16"/>',  # Half a pixel too narrow: a crack.
    "i": WHOLE,  # Its art was rubbed out: an invisible wall.
    "-": '<object id="1" x="0" y="0" width="16" height="5"/>',
}  # "p" has art and no shape.
CLASSES = {"-": "one-way", "H": "ladder", "^": "spikes", "s": "spring", "m": "lift", "*": "gem"}
OBJECTS = [
    'name="spawn" x="34" y="178" width="12" height="17"',  # Three pixels into the floor.
    'name="tower" type="door" x="352" y="32" width="16" height="32"',
    f'name="ruby" gid="{LEGEND.index("*") + 1}" x="80" y="104" width="16" height="16"',
    f'name="amethyst" gid="{LEGEND.index("*") + 1}" x="416" y="160" width="16" height="16"',  # Past the low tunnel.
    f'gid="{LEGEND.index("m") + 1}" x="240" y="96" width="32" height="16"',
    'name="music" type="trigger" x="16" y="16" width="48" height="48"',
]

stone = masonry([0x3B4252, 0x4C566A, 0x5E6A82, 0x76839C], 0x262B36, 16, 8)
backdrop = masonry([0x1B1E26, 0x20242E, 0x252A35], 0x16181F, 8, 4)


def moss(depth: float, x: int, y: int) -> Color:
    """Stone under a mossy surface, `depth` pixels down."""
    if depth < 0:
        return CLEAR
    if depth < 3 + 3 * grain(x, 0):
        return ramp([0x2F6B3C, 0x47924B, 0x7CC463], 0.95 - depth / 4 + grain(x, y) * 0.3)
    return stone(x, y)


def torch(x: int, y: int) -> Color:
    flame = math.hypot((x - 7.5) / 2.6, (y - 5) / 4)
    if flame < 1:
        return ramp([0xE0562B, 0xF5A623, 0xFFE9A8], 1.1 - flame)
    return rgb(0x6B4A2B) if x in (7, 8) and 8 < y < 15 else backdrop(x, y)


def gem(x: int, y: int) -> Color:
    if abs(x - 7.5) / 5 + abs(y - 7.5) / 6 > 1:
        return CLEAR
    return ramp([0x7A2E8F, 0xB65BD1, 0xEDB8FA], 0.55 - (x + y - 15) / 14)


def wood(x: int, y: int) -> Color:
    return ramp([0x5A3B22, 0x8A5E34, 0xB98A4E], 0.35 + grain(x // 4, y) * 0.5)


def ladder(x: int, y: int) -> Color:
    return wood(y, x) if x in (2, 3, 12, 13) or (3 < x < 12 and y % 4 == 1) else CLEAR


def spikes(x: int, y: int) -> Color:
    across = x % 8 - 3.5
    return ramp([0x6B7486, 0xD5DBE6], 0.6 - across / 6) if y - 6 >= 2.5 * abs(across) - 1 else CLEAR


def spring(x: int, y: int) -> Color:
    if 1 < x < 14 and y in (6, 7, 15):
        return rgb(0xD9503F)
    return rgb(0xB8C0CE) if y > 7 and y % 2 == 0 and 4 <= x - y % 4 // 2 <= 10 else CLEAR


def door(x: int, y: int) -> Color:
    """Two tiles high, under a round arch."""
    if math.hypot(x - 7.5, min(y - 10, 0)) > 7.6:
        return backdrop(x, y)
    return rgb(0xF5C242) if (x, y) == (12, 20) else rgb(0x3A2616) if x % 4 == 0 else wood(y, x)


def explorer(x: int, y: int) -> Color:
    """12 x 17, which is one pixel too tall for a tunnel of one tile."""
    if y < 3:
        return rgb(0xF5C242) if (3 <= x <= 8 and y < 2) or (y == 2 and 1 <= x <= 10) else CLEAR
    if y < 7:
        return CLEAR if not 3 <= x <= 8 else rgb(0x2A2230) if y == 4 and x in (5, 7) else rgb(0xF0B892)
    if y < 13:
        return rgb(0xF0B892) if x in (0, 11) and y > 10 else ramp([0xA8362F, 0xD9503F], 0.8 - x / 16)
    return CLEAR if x in (0, 1, 5, 6, 10, 11) else rgb(0x34507A if y < 16 else 0x2A2230)


def tiles(x: int, y: int) -> Color:
    shaders: dict[str, Shader] = {
        "#": stone, "/": lambda u, v: moss(u + v - 15, u, v), "i": lambda u, v: CLEAR,
        ".": backdrop, "t": torch, "*": gem, "H": ladder, "^": spikes, "s": spring,
        "-": lambda u, v: wood(u, v) if v < 5 else CLEAR, "m": lambda u, v: stone(u, v) if v < 6 else CLEAR,
        "D": door, "d": lambda u, v: door(u, v + SIDE)}
    return shaders.get(LEGEND[x // SIDE], lambda u, v: moss(v, u, v))(x % SIDE, y)


def tile_entry(tile: str) -> str:
    kind = f' type="{CLASSES[tile]}"' if tile in CLASSES else ""
    shape = f"<objectgroup>{SHAPES[tile]}</objectgroup>" if tile in SHAPES else ""
    return f'  <tile id="{LEGEND.index(tile)}"{kind}>{shape}</tile>\n'


def layer(number: int, name: str, rows: list[str]) -> str:
    cells = ",\n".join(",".join(str(LEGEND.find(cell) + 1) for cell in row) for row in rows)
    return (f' <layer id="{number}" name="{name}" width="{len(rows[0])}" height="{len(rows)}">\n'
            f'  <data encoding="csv">\n{cells}\n</data>\n </layer>\n')


def main() -> None:
    (ASSETS / "levels").mkdir(exist_ok=True)
    save("levels/keep.png", SIDE * len(LEGEND), SIDE, tiles)
    save("sprites/explorer.png", 12, 17, explorer)
    shapes = "".join(tile_entry(tile) for tile in LEGEND if tile in SHAPES or tile in CLASSES)
    objects = "".join(f'  <object id="{number}" {keys}/>\n' for number, keys in enumerate(OBJECTS, 1))
    behind = ["".join(cell if cell in "tDd" else "." for cell in row) for row in ROOMS]
    ground = ["".join(" " if cell in ".tDd" else cell for cell in row) for row in ROOMS]
    (ASSETS / "levels/keep.tmx").write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map version="1.8" orientation="orthogonal" width="{len(ROOMS[0])}" height="{len(ROOMS)}" '
        f'tilewidth="16" tileheight="16" nextlayerid="4" nextobjectid="{len(OBJECTS) + 1}">\n'
        f' <tileset firstgid="1" name="keep" tilewidth="16" tileheight="16" tilecount="{len(LEGEND)}" '
        f'columns="{len(LEGEND)}">\n'
        f'  <image source="keep.png" width="{SIDE * len(LEGEND)}" height="16"/>\n{shapes} </tileset>\n'
        f'{layer(1, "Backdrop", behind)}{layer(2, "Ground", ground)}'
        f' <objectgroup id="3" name="Actors">\n{objects} </objectgroup>\n</map>\n')


if __name__ == "__main__":
    main()
