strikes = balls = 0
for _ in range(int(input())):
    if input() == "strike":
        strikes += 1
        print("out!" if strikes == 3 else "strike!")
    else:
        balls += 1
        print("fourball!" if balls == 4 else "ball!")
