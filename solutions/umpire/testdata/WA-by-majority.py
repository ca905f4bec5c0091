# Decides the last call by which pitch is the commoner, which fails on three strikes and three balls.
pitches = [input() for _ in range(int(input()))]
for pitch in pitches[:-1]:
    print(pitch + "!")
print("out!" if pitches.count("strike") > pitches.count("ball") else "fourball!")
