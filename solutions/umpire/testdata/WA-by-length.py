# Takes every turn of six pitches for a walk, which fails only on the longest outs.
n = int(input())
for _ in range(n - 1):
    print(input() + "!")
print("out!" if n <= 5 and input() == "strike" else "fourball!")
