"""A solution to boj2630 with a classic mistake, for `bitgrid stress` to find."""

import sys

size, *cells = map(int, sys.stdin.read().split())
MIXED = 2
level = [cells[row * size : (row + 1) * size] for row in range(size)]
leaves = []
while len(level) > 1:
    half = len(level) // 2
    above = [[MIXED] * half for _ in range(half)]
    for row in range(half):
        for col in range(half):
            quarters = [level[2 * row + i][2 * col + j] for i in (0, 1) for j in (0, 1)]
            if len(set(quarters)) == 1:
                above[row][col] = quarters[0]
            else:
                leaves += quarters
    level = above
print(leaves.count(0), leaves.count(1), sep="\n")
