"""Solutions as learners write them: learner.py PROGRAM MISTAKE."""

import sys

program, mistake = sys.argv[1:]
words = sys.stdin.read().split()
sys.setrecursionlimit(10000)


def square():
    n = int(words[0])
    return n, {(r, c): int(words[1 + r * n + c]) for r in range(n) for c in range(n)}


def paper():
    n, level = square()
    leaves = []
    while n > 1:
        n //= 2
        below, level = level, {}
        for r in range(n):
            for c in range(n):
                quarters = [below[2 * r + i, 2 * c + j] for i in (0, 1) for j in (0, 1)]
                level[r, c] = quarters[0] if len(set(quarters)) == 1 else None
                leaves += quarters if level[r, c] is None else []
    if mistake != "no_root":
        leaves.append(level[0, 0])
    return f"{leaves.count(0)}\n{leaves.count(1)}"


def blob():
    _, grid = square()
    steps = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
    if mistake.startswith("miss"):
        steps[int(mistake[-1])] = steps[int(mistake[-1]) - 1]
    image = (0, 1) if mistake == "same_value" else (1,)

    def count(r, c):
        if grid.get((r, c)) not in image:
            return 0
        grid[r, c] = 2
        return 1 + sum([count(r + i, c + j) for i, j in steps])

    return count(int(words[-2]), int(words[-1]))


def maze():
    n, grid = square()

    def search(r, c):
        grid[r, c] = 2
        for cell in ((r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)):
            if grid.get(cell) == 0:
                search(*cell)

    if grid[0, 0] == 0 or mistake == "no_start_check":
        search(0, 0)
    return "yes" if grid[n - 1, n - 1] == 2 else "no"


def pipes():
    grid = [list(row) for row in words[2:]]
    order = (0, -1, 1) if mistake == "straight_first" else (-1, 0, 1)

    def lay(r, c):
        if not 0 <= r < len(grid) or grid[r][c] != ".":
            return False
        grid[r][c] = "x"
        if c == len(grid[0]) - 1 or any(lay(r + i, c + 1) for i in order):
            return True
        if mistake == "unmark":
            grid[r][c] = "."
        return False

    return sum(lay(r, 0) for r in range(len(grid)))


print(globals()[program]())
