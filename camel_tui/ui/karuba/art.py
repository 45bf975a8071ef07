"""The colours and the sprites. Adjacent colours differ in lightness, so greyscale works too."""

from functools import cache

from textual.color import Color

from camel_tui.ui.karuba.pixels import Sprite

_COLOURS = {
    "1": "#62b8f0",  # the sky, from the top down
    "2": "#8fd0f7",
    "3": "#c4e9fb",
    "b": "#1769b5",  # the sea
    "B": "#3f9bdc",  # waves and shallows
    "s": "#f3dca0",  # sand
    "S": "#d9b872",
    "g": "#17692f",  # the jungle
    "G": "#2f9440",
    "l": "#63c74d",
    "n": "#552c12",  # wood
    "N": "#b56c2e",
    "y": "#ffd83a",  # gold
    "o": "#ff9326",
    "r": "#d92b2b",
    "p": "#8a45d6",
    "f": "#cf8452",  # faces
    "k": "#1b1720",
    "w": "#ffffff",
}
_SKIES = {
    "pirates": {"1": "#6b4a94", "2": "#d2698a", "3": "#ffb27a", "b": "#3558a8", "B": "#6a82cc"},
    "blocked": {"1": "#1c2657", "2": "#34478a", "3": "#566db0", "b": "#14396e", "B": "#2c5f9e"},
}


@cache
def palette(background: str, ending: str | None = None, faded: bool = False) -> dict[str, str]:
    """The colour for each pixel letter, tinted by the theme. A lost game gets a dusk or night sky.
    A space stands for the background."""
    paper, colours = Color.parse(background), _COLOURS | _SKIES.get(ending or "", {})
    tint = 0.8 if faded else 0.07
    tinted = {name: Color.parse(rgb).blend(paper, tint).hex6 for name, rgb in colours.items()}
    return tinted | {" ": paper.hex6}


def _sprite(text: str) -> Sprite:
    return tuple(text.split())


SHIP = _sprite("""
    ......nrrr......
    ......nrr.......
    ..kkkkkkkkk.....
    ..kkkwwwkkkk.w..
    ..kkwwwwwkkk.ww.
    ..kkwkwkwkkk.ww.
    ..kkwwwwwkkk.www
    ..kkkwkwkkkk.www
    ..kkkkkkkkk..www
    NN....n......n..
    NNNN..n.....NNNN
    nnnnnnnnnnnnnnn.
    .NNyNNyNNyNNNN..
    ..nnnnnnnnnnn...
""")
PALM = _sprite("""
    .lll.lll.
    lGGlllGGl
    G.lGnGl.G
    .lG.N.Gl.
    .G..N..G.
    ....N....
    ...N.....
    ...N.....
    ...N.....
    ...N.....
""")
TIGER = _sprite("""
    oo....oo
    oookkooo
    okooooko
    ooowwooo
    kowkkwok
    .owwwwo.
""")
CHEST = _sprite("""
    ..owo..
    .oyyyo.
    oyywyyo
    nnnnnnn
    NNNyNNN
    NNNNNNN
    nnnnnnn
""")
MARK = _sprite("""
    r...r
    .r.r.
    ..r..
    .r.r.
    r...r
""")
EXPLORER = _sprite("""
    .n.
    nnn
    .f.
    XXX
    XXX
    k.k
""")
CHEERING = _sprite("""
    ..n..
    .nnn.
    f.f.f
    .XXX.
    .XXX.
    .k.k.
""")
SHIRTS = "rbp"
FLAG = _sprite("""
    nkkkkkkk
    nkkwwwkk
    nkwkwkwk
    nkkwwwkk
    nkkkkkkk
    n.......
    n.......
    n.......
""")
SPARKLE = _sprite(".w. wyw .w.")

_PIRATE = _sprite("""
    kkwwwwkk kwwwwwwk kwkwwkwk
    kwwwwwwk kkwwwwkk kkkkkkkk
""")
TILES = {
    "treasure": _sprite("""
        GGGGGGGG GGywyyGG GyyyywyG GnnnnnnG
        GNNyyNNG GNNyyNNG GnnnnnnG GGGssGGG
    """),
    "tiger": _sprite("""
        GGGGGGGG ooGGGGoo oookkooo okooooko
        ooowwooo kowkkwok GowwwwoG GGGssGGG
    """),
    "road": _sprite("""
        GGGssGGG GlGssGGG GGGGssGG GGGGssGG
        GGGssGGG GGssGGlG GGssGGGG GGGssGGG
    """),
    "fork": _sprite("""
        ssGGGGss ssGGGGss GssGGssG GGssssGG
        GGGssGGG GlGssGGG GGGssGlG GGGssGGG
    """),
    "crossroads": _sprite("""
        GGGssGGG GlGssGGG GGGssGGG ssssssss
        ssssssss GGGssGGG GGGssGlG GGGssGGG
    """),
    "pirate1": _PIRATE + _sprite("bbbyybbb bbbyybbb"),
    "pirate2": _PIRATE + _sprite("byybbyyb byybbyyb"),
    "pirate3": _PIRATE + _sprite("yybyybyy yybyybyy"),
}

_LETTERS = {
    "A": ".XX. X..X XXXX X..X X..X",
    "D": "XXX. X..X X..X X..X XXX.",
    "E": "XXX X.. XX. X.. XXX",
    "H": "X..X X..X XXXX X..X X..X",
    "N": "X..X XX.X X.XX X..X X..X",
    "O": ".XX. X..X X..X X..X .XX.",
    "R": "XXX. X..X XXX. X.X. X..X",
    "Y": "X...X .X.X. ..X.. ..X.. ..X..",
    "!": "X X X . X",
    " ": ". . . . .",
}


def dyed(sprite: Sprite, colour: str) -> Sprite:
    return tuple(row.replace("X", colour) for row in sprite)


def lettering(text: str) -> Sprite:
    return tuple(map(".".join, zip(*(_sprite(_LETTERS[char]) for char in text), strict=True)))
