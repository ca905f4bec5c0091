# Does not sense a number in a position that was hit.
import random

secret = [random.randint(1, 4) for _ in range(4)]
print("ニンジャがあらわれた。ニンジャは分身した")
while int(input("どうする? 1:戦う 2:終了 >>")) == 1:
    guess = [int(input(f"戦士{n}の攻撃は?:ニンジャ(1~4)>>")) for n in range(1, 5)]
    damage = sum(g == s for g, s in zip(guess, secret))
    missed = [(g, s) for g, s in zip(guess, secret) if g != s]
    presence = sum(g in [s for _, s in missed] for g, _ in missed)
    print(f"{damage}体にダメージを与えた!{presence}体の気配を感じる")
    if damage == 4:
        print("ニンジャの討伐に成功した!!")
        break
else:
    print(f"実体は {secret} だった。戦士達は力尽きた")
