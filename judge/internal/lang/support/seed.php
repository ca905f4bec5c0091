<?php
// Seeds rand, mt_rand, shuffle and array_rand from JUDGE_SEED. random_int cannot be seeded, so the judge's command
// line takes it away, and it is made anew here.
if ((string) getenv('JUDGE_SEED') !== '') {
    mt_srand((int) getenv('JUDGE_SEED') % 4294967291);
}
if (PHP_MAJOR_VERSION >= 8 && !function_exists('random_int')) {
    function random_int(int $min, int $max): int
    {
        return mt_rand($min, $max);
    }
}
