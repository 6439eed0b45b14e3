"""The rules again, with no table and no shared code. A board is a dict such as {"d3": "R"}."""

FILES = "abcdefg"


class SlowRules:
    def __init__(self, circles, head_must_move=False):
        self.circles, self.head_must_move = circles, head_must_move
        self.polar = {"N": 1, "S": circles}
        self.points = ["N", "S", *(f"{f}{c}" for f in FILES for c in range(1, circles + 1))]

    def start(self):
        red = {f"{f}1": kind for f, kind in zip(FILES, "BRBRBRB", strict=True)}
        blue = {f"{f}{self.circles}": kind for f, kind in zip(FILES, "rbrbrbr", strict=True)}
        return {"N": "H", "S": "h"} | red | blue

    def ways(self, kind, origin, target):
        """For each way from origin to target, the points in between."""
        if target in self.polar:
            return [[]] if origin[1:] == str(self.polar[target]) else []
        end = int(target[1:])
        if origin in self.polar:
            near = self.polar[origin]
            between = [f"{target[0]}{c}" for c in range(near, end, 1 if end > near else -1)]
            return [between] if kind == "R" or end == near else []
        file, start = FILES.index(origin[0]), int(origin[1:])
        gap, down, found = FILES.index(target[0]) - file, end - start, []
        for across in range(gap - 21, gap + 22, 7):
            far = max(abs(across), abs(down))
            sideways = start in self.polar.values() and (down, abs(across)) == (0, 1)
            allowed = {
                "H": far == 1,
                "R": across == 0 or (down == 0 and abs(across) < 7),
                "B": abs(across) == abs(down) or sideways,
            }
            if allowed[kind]:
                steps = [(across * k // far, down * k // far) for k in range(1, far)]
                found.append([f"{FILES[(file + x) % 7]}{start + y}" for x, y in steps])
        return found

    def reaches(self, board, origin, target):
        ways = self.ways(board[origin].upper(), origin, target)
        return any(board.keys().isdisjoint(way) for way in ways)

    def in_check(self, board, red):
        (head,) = (point for point in board if board[point] == ("H" if red else "h"))
        return any(self.reaches(board, x, head) for x in board if board[x].isupper() != red)

    def after(self, board, move):
        origin, target = move.split("-")
        return {x: board[x] for x in board if x != origin} | {target: board[origin]}

    def legal_moves(self, board, red):
        own = [point for point in board if board[point].isupper() == red]
        head_only = self.head_must_move and self.in_check(board, red)
        moves = [
            f"{origin}-{target}"
            for origin in own
            for target in self.points
            if target not in own
            and self.reaches(board, origin, target)
            and (board[origin] in "Hh" or not head_only)
        ]
        return sorted(move for move in moves if not self.in_check(self.after(board, move), red))
