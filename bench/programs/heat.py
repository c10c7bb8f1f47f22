"""Heat spreading over a plate, written at module level with globals. Tags: plain"""

N = 200
STEPS = 3000
alpha = 0.2

grid = [[0.0] * N for _ in range(N)]
for j in range(N):
    grid[0][j] = 100.0
following = [row[:] for row in grid]

for step in range(STEPS):
    change = 0.0
    for i in range(1, N - 1):
        for j in range(1, N - 1):
            delta = alpha * (grid[i - 1][j] + grid[i + 1][j] + grid[i][j - 1] + grid[i][j + 1] - 4 * grid[i][j])
            following[i][j] = grid[i][j] + delta
            change = max(change, abs(delta))
    grid, following = following, grid
    if step % 500 == 0:
        print(step, f"{change:.8f}")

print(f"{grid[N // 4][N // 2]:.8f}")
