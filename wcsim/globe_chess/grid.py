"""The globe, and the lines along which each piece moves on it. This file is the reconstruction.

Circles count from 1, Red's polar circle. Red's pole is point 0, and Blue's the last point.
"""

from enum import IntEnum
from typing import Annotated

from wcsim.native.records import Small, record

MERIDIANS = 7  # inferred: seven pieces stand round a polar circle
MERIDIAN_NAMES = "abcdefg"
MIN_CIRCLES, MAX_CIRCLES = 3, 12
MAX_POINTS = MERIDIANS * MAX_CIRCLES + 2
MAX_RAYS = 8
NOWHERE = -1

_STRAIGHT = ((1, 0), (-1, 0), (0, 1), (0, -1))
_DIAGONAL = ((1, 1), (1, -1), (-1, 1), (-1, -1))


class PieceKind(IntEnum):
    HEAD = 0
    RUNNER = 1
    BACKER = 2


@record
class Reach:
    """Where one kind of piece could go from one point, on an empty globe."""

    ray_count: int
    rays: Annotated[list[list[Small]], MAX_RAYS, MAX_CIRCLES + 1]  # each ends with NOWHERE
    rays_to: Annotated[list[int], MAX_POINTS]  # a bit for each ray that passes the point


@record
class Grid:
    circles: int
    points: int
    circle: Annotated[list[Small], MAX_POINTS]  # the poles count as 0 and circles + 1
    steps: Annotated[list[list[Small]], MAX_POINTS, MAX_POINTS]  # that a Head needs between two
    reach: Annotated[list[list[Reach]], len(PieceKind), MAX_POINTS]


def point_at(circle: int, meridian: int) -> int:
    """Meridians wrap round."""
    return 1 + (circle - 1) * MERIDIANS + meridian % MERIDIANS


def point_name(grid: Grid, point: int) -> str:
    if point in (0, grid.points - 1):
        return "S" if point else "N"
    return f"{MERIDIAN_NAMES[(point - 1) % MERIDIANS]}{grid.circle[point]}"


_grids: dict[int, Grid] = {}


def grid_of(circles: int) -> Grid:
    """Kept for good, since positions point to it. Threads that both build one get the same."""
    return _grids.get(circles) or _grids.setdefault(circles, _build_grid(circles))


def _build_grid(circles: int) -> Grid:
    grid = Grid()
    grid.circles, grid.points = circles, circles * MERIDIANS + 2
    for point in range(grid.points):
        grid.circle[point] = (point + MERIDIANS - 1) // MERIDIANS
        for kind in PieceKind:
            _store(grid.reach[kind][point], _rays(circles, kind, point))
    for point in range(grid.points):
        for other in range(grid.points):
            grid.steps[point][other] = _steps(grid, point, other)
    return grid


def _rays(circles: int, kind: PieceKind, point: int) -> list[list[int]]:
    south_pole = circles * MERIDIANS + 1
    if point in (0, south_pole):
        # A Runner goes as far as the opposite polar circle, the others to the near one.
        way = range(1, circles + 1) if point == 0 else range(circles, 0, -1)
        way = way if kind is PieceKind.RUNNER else way[:1]
        return [[point_at(circle, meridian) for circle in way] for meridian in range(MERIDIANS)]
    circle, meridian = (point - 1) // MERIDIANS + 1, (point - 1) % MERIDIANS
    ways = {
        PieceKind.HEAD: _STRAIGHT + _DIAGONAL,
        PieceKind.RUNNER: _STRAIGHT,
        PieceKind.BACKER: _DIAGONAL,
    }
    rays = [_slide(circles, circle, meridian, *way) for way in ways[kind]]
    if kind is PieceKind.HEAD:
        rays = [ray[:1] for ray in rays]
    if circle in (1, circles):
        # Only a piece that stands on a polar circle may go to its pole.
        rays.append([0 if circle == 1 else south_pole])
        if kind is PieceKind.BACKER:
            rays += [[point_at(circle, meridian + sideways)] for sideways in (1, -1)]
    return [ray for ray in rays if ray]


def _slide(circles: int, circle: int, meridian: int, south: int, east: int) -> list[int]:
    """A slide ends on a polar circle, or one point short of a full lap."""
    steps = range(1, circles if south else MERIDIANS)
    places = ((circle + south * step, meridian + east * step) for step in steps)
    return [point_at(*place) for place in places if 1 <= place[0] <= circles]


def _store(reach: Reach, rays: list[list[int]]) -> None:
    reach.ray_count = len(rays)
    for number, ray in enumerate(rays):
        reach.rays[number][: len(ray) + 1] = [*ray, NOWHERE]
        for point in ray:
            reach.rays_to[point] |= 1 << number


def _steps(grid: Grid, point: int, other: int) -> int:
    first, second = grid.circle[point], grid.circle[other]
    around = min((point - other) % MERIDIANS, (other - point) % MERIDIANS)
    over_a_pole = min(first + second, 2 * (grid.circles + 1) - first - second)
    return min(max(abs(first - second), around), over_a_pole)
