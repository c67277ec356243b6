"""Stop words: those that are frequent whatever a text is about."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

import regex

from summarizer.language.identify import base_language
from summarizer.language.words import UNSPACED

ENGLISH = """
a an the this that these those each every either neither some any no none all both few fewer many
much more most less least several such other others another same own enough one two three
i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
she her hers herself it its itself they them their theirs themselves who whom whose which what
whoever whatever whichever someone something somebody anyone anything anybody everyone everything
everybody nobody nothing
about above across after against along among around as at before behind below beside besides
between beyond by despite down during except for from in inside into like near of off on onto out
outside over per since through throughout till to toward towards under unlike until up upon via
with within without
and or nor but yet so if unless because although though while whereas whether than then when
whenever where wherever why how however therefore thus hence moreover furthermore nevertheless
otherwise instead also too
am is are was were be been being have has had having do does did done doing can cannot could may
might must shall should will would ought get gets got make makes made say says said let
use uses used using
not yes very quite rather just only even still already again ever never always often sometimes
usually here there now once almost perhaps really well else indeed together
i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll she's she'd
she'll it's it'll they're they've they'd they'll that's there's here's what's who's let's isn't
aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't can't couldn't won't wouldn't
shouldn't mustn't
mr mrs ms dr etc et al eg ie cf vs
"""

# UniDic's lemmas. Particles, auxiliaries and pronouns are already told by their part of speech.
JAPANESE = """
事 物 者 為 所 時 方 訳 筈 積り 侭 内 中 上 下 前 後 間 他 等 際 頃 度 毎 位 程 通り 辺り 場合
今 今回 以上 以下 以外 一方 自分 人 年 月 日 点 風 皆 全て 同じ 色々 様々 本当 必要
言う 思う 考える 知る 分かる 持つ 行う 因る つく 於く 対する 関する 取る 出る 入る 使う
こう そう どう ああ もう 又 未だ 少し 一寸 余り 更に 特に 既に 最も 迚も 矢張り 勿論 例えば 先ず
唯 只 良く 可成 若し 直ぐ 実 多い 多く 大きい
"""

STOP_LISTS = {"en": frozenset(ENGLISH.split()), "ja": frozenset(JAPANESE.split())}

SHORT = 3  # letters
ONE_CHARACTER_WORD = regex.compile(UNSPACED)


def stop_words(sentences: Sequence[Sequence[str]], language: str) -> frozenset[str]:
    """Return the language's stop list, or else a guess at one from the words of these sentences.

    The guess takes the short words, since function words are short in most languages. Where every
    character counts as a word, it takes those that stand in most sentences, which is the upper
    frequency cutoff that Luhn (1958) offers in place of a list.
    """
    if listed := STOP_LISTS.get(base_language(language)):
        return listed
    spread = Counter(word for sentence in sentences for word in set(sentence))
    most = max(len(sentences) // 2, 3)  # in a very short text, any repeated word is in most
    return frozenset(
        word
        for word, count in spread.items()
        if (count > most if ONE_CHARACTER_WORD.match(word) else _letters(word) <= SHORT)
    )


def _letters(word: str) -> int:
    return len(unicodedata.normalize("NFD", word))  # a Hangul syllable is two or three letters
