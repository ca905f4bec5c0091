# Prints the last pitch's plain call as well as the one that ends the turn.
for _ in range(int(input())):
    pitch = input()
    print(pitch + "!")
print("out!" if pitch == "strike" else "fourball!")
