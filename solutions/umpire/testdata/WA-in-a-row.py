# Counts only strikes or balls in a row.
last, streak = None, 0
for _ in range(int(input())):
    pitch = input()
    last, streak = pitch, streak + 1 if pitch == last else 1
    print({("strike", 3): "out!", ("ball", 4): "fourball!"}.get((pitch, streak), pitch + "!"))
