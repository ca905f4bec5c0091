# Draws a scratch for a defender with 1 HP. The damage is still 0, but later draws shift.
import math
import random
import sys

given = {words[0]: words[1:] for words in map(str.split, sys.stdin) if words}


def number(key, default):
    return float(given[key][0]) if key in given else default


def factor(key, names, factors):
    word = given.get(key, ["0"])[0]
    return factors[int(word) if word.isdigit() else names.split().index(word)]


name, _, firepower, _ = given.get("attacker", ["吹雪", 15, 10, 5])
_, hp, _, armour = given.get("defender", ["駆逐イ級", 20, 5, 5])
firepower, hp, armour = int(firepower), int(hp), int(armour)
formation = factor("formation", "単縦 複縦 輪形 梯形 単横 警戒", [1.0, 0.8, 0.7, 0.75, 0.6, 0.5])
engagement = factor("engagement", "同航戦 反航戦 T字有利 T字不利", [1.0, 0.8, 1.2, 0.6])
state = factor("state", "全快 小破 中破 大破 攻撃不能", [1.0, 1.0, 0.7, 0.4, 0.0])
cap, ammo, fixed_dice = number("cap", 180), number("ammo", 1), number("dice", None)
chance = (number("hit", 50) - number("evade", 0)) / 100
power = ((firepower + number("improvement", 0) + 5) * state) * (engagement * formation)
if power > cap:
    power = cap + math.sqrt(power - cap)


def attack():
    dice = random.random() if fixed_dice is None else fixed_dice
    offence = 0
    if dice < chance:
        critical = 1.5 if dice < 0.125 * math.sqrt(chance) + 0.01 else 1
        offence = int(int(power) * critical)
    defence = armour * 0.7 + random.randint(0, armour - 1) * 0.6
    damage = int((offence - defence) * ammo)
    if damage < 0:
        damage = int(hp * 0.06 + random.randint(0, hp - 1) * 0.08)
    return damage


print(f"{name}の攻撃！")
seen = set()
for _ in range(int(number("attacks", 100))):
    damage = attack()
    seen.add(damage)
    print(f"{damage}のダメージ！")
print(f"最小：{min(seen)}、最大：{max(seen)}")
