# Draws the secret with random() instead of randint(). It misses the win, and so reads past the end of the input.
import random

secret = [int(random.random() * 4) + 1 for _ in range(4)]
print("ニンジャがあらわれた。ニンジャは分身した")
while int(input("どうする? 1:戦う 2:終了 >>")) == 1:
    guess = [int(input(f"戦士{n}の攻撃は?:ニンジャ(1~4)>>")) for n in range(1, 5)]
    damage = sum(g == s for g, s in zip(guess, secret))
    presence = sum(g in secret for g in guess) - damage
    print(f"{damage}体にダメージを与えた!{presence}体の気配を感じる")
    if damage == 4:
        print("ニンジャの討伐に成功した!!")
        break
else:
    print(f"実体は {secret} だった。戦士達は力尽きた")
