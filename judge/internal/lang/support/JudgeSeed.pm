# Seeds rand from JUDGE_SEED, also after an answer calls srand with no argument.
package JudgeSeed;

if (length $ENV{JUDGE_SEED}) {
    my $seed = $ENV{JUDGE_SEED} % 4294967291;
    srand($seed);
    *CORE::GLOBAL::srand = sub (;$) { CORE::srand(defined $_[0] ? $_[0] : $seed++) };
}

1;
