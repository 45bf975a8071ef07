"""Where each panel of the dashboard goes, for any size of window and any number of players."""

from textual.geometry import Region, Size

SMALLEST = Size(80, 24)
TRACK_HEIGHT = 11  # a stack of seven, the tiles, the landings and a frame
_ROOMY = Size(112, 29)
BARS = 3  # rows: the title, the message and the command bar
_PYRAMID_WIDTH = 19


def dashboard_regions(size: Size, players: int, bars: int = BARS) -> dict[str, Region]:
    """Within the space between the bars, in a window of this size."""
    area = Region(0, 0, max(size.width, SMALLEST.width), max(size.height, SMALLEST.height) - bars)
    roomy = area.width >= _ROOMY.width and area.height >= _ROOMY.height
    return _roomy(area, players) if roomy else _compact(area)


def summary_region(regions: dict[str, Region], players: int) -> Region:
    """Over the lower panels, so that the track stays in sight."""
    lower = Region.from_union([regions["moves"], regions["players"], regions["log"]])
    top, width = regions["moves"].y, SMALLEST.width
    height = min(players + 5, max(lower.bottom - top, players + 3))
    if lower.width == width:
        height = max(height, lower.bottom - top)
    return Region((lower.width - width) // 2, (top + lower.bottom - height) // 2, width, height)


def _compact(area: Region) -> dict[str, Region]:
    """The ticket piles become a column of the odds."""
    upper, lower = area.split_horizontal(max(TRACK_HEIGHT, area.height // 2))
    track, side = upper.split_vertical(-27)
    odds, pyramid = side.split_horizontal(-3)
    moves, rest = lower.split_vertical(area.width * 36 // 100)
    players, log = rest.split_vertical(-(area.width // 5 + 1))
    return {
        "track": track,
        "odds": odds,
        "pyramid": pyramid,
        "moves": moves,
        "players": players,
        "log": log,
    }


def _roomy(area: Region, count: int) -> dict[str, Region]:
    upper, lower = area.split_horizontal(min(32, max(area.height - 17, area.height * 48 // 100)))
    track, side = upper.split_vertical(-_PYRAMID_WIDTH)
    pyramid, log = side.split_horizontal(7)
    moves, rest = lower.split_vertical(area.width // 3)
    middle, players = rest.split_vertical(area.width // 3)
    odds, piles = middle.split_horizontal(8 if lower.height < 24 else 13)
    if players.height - (2 * count + 3) >= log.height - 3:  # a wide history reads better
        players, log = players.split_horizontal(2 * count + 3)
        pyramid = side
    return {
        "track": track,
        "pyramid": pyramid,
        "moves": moves,
        "odds": odds,
        "piles": piles,
        "players": players,
        "log": log,
    }
