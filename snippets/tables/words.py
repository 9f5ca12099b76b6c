"""The Japanese and English words that mean something in a table."""

import re

# A column uses one pair: its ways of writing yes, then no.
PAIRS = [
    dict.fromkeys(yes.split(), 1.0) | dict.fromkeys(no.split(), 0.0)
    for yes, no in [
        ("yes y", "no n"),
        ("true", "false"),
        ("pass", "fail"),
        ("はい", "いいえ"),
        ("あり 有り 有", "なし 無し 無"),
        ("positive", "negative"),
        ("present", "absent"),
        ("○ 〇 ◯ ⭕ ✓ ✔", "× ✕ ✖ ❌ ✗"),
        ("合格 合", "不合格 否"),
        ("陽性", "陰性"),
        ("出席", "欠席"),
        ("賛成", "反対"),
    ]
]
ANSWERS = {word: value for pair in PAIRS for word, value in pair.items()}

DASH = re.compile(r"[-ー―—]+")
MISSING = re.compile(
    r"|n[/.]?a\.?|nan|null|abs(ent)?|missing|unknown|#[a-z/0]+[!?]?|[.?？…]+|```\w*|# .*|sep=.?"
    rf"|{DASH.pattern}|欠[席測損番]?|[公病]欠|休み?|不明|[未無](受験|提出|回答|測定|実施|記入)",
    re.IGNORECASE,
)

CURRENCY = r"(?:US|[ACR])?\$|[¢-¥₠-₿￥＄\\]"
# Money and counting words change no scale, so 40点 may stand beside 45. 1.7m beside 165 may not.
COUNTER = re.compile(rf"{CURRENCY}|[点人名個回件円歳才本枚匹台]|point|pt|mark|yen")
# After a number, these make it a date, a name or a rank.
LABEL = re.compile(
    r"(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|[eo]m?ber)?"
    r"|st|nd|rd|th|[ap]m|[月組班期号番時階]|年[度生]|学期|.*目",
    re.IGNORECASE,
)
# And these make it vague, or may change its sign. A lone letter is often a slip, as in 4O.
NOT_A_UNIT = re.compile(
    r".*(以[上下内]|未満|[超弱強半代頃]|[くぐ]らい|程度|前後|[増減])|(?i:cr|dr|ish)|[ー²³].*"
    r"|(?![ghkKlLmMstVW])[A-Za-z]"
)

_MORE = r"[合小総累集中]\s*計|(^|[男女子組月年体別\W])計(?!\w)"
_ALL = r"全[体国]|総数|\b(overall|all)\W*$"
SUMMARIES = {
    name: re.compile(pattern, re.IGNORECASE)
    for name, pattern in {
        "sum": rf"{_MORE}|{_ALL}|\b((sub)?totals?|sum)\b",
        "mean": rf"平均|^平\s+均$|{_ALL}|\b(average|avg|mean)\b|^ave\.?$",
        "median": r"中央値|\bmedian\b",
        "sd": r"標準偏差|\b(std|stdev|deviation)\b|^s\.?d\.?$",
        "se": r"標準誤差|\b(standard|std\.?) err|^sem?$",
        "variance": r"分散|\bvariance\b|^var$",
        "max": r"最[高大]|\b(maximum|highest)\b|^max\.?( score)?$",
        "min": r"最[低小]|\b(minimum|lowest)\b|^min\.?( score)?$",
        "count": r"[人者件個総]数|^(count|n)$",
        "unchecked": r"([満配]|合格|基準)点|最頻値|^目標|^[昨前]年度?$|"
        r"^(mode|range|(full|max|pass) marks?|out of|points possible|target|national|last year)$",
    }.items()
}
SUMMARY = re.compile("|".join(word.pattern for word in SUMMARIES.values()), re.IGNORECASE)
ALSO_A_NAME = re.compile(r"max|min|n|sd|sem?|var", re.IGNORECASE)

ID = re.compile(
    r"(.*[^a-z])?(id|ｉｄ|no|ｎｏ)\.?|.*(番号|コード|連番)|(?-i:.*[a-z]I[Dd])|[#№番]|index|row|code"
    r"|症例|病室|patient|participant|roll|bed|room|mrn"
    r"|(student|pupil|patient|roll|row|serial|case|seat|id)[ _]?(number|#|id)",
    re.IGNORECASE,
)
GROUP = re.compile(
    r"組|クラス|学年|年度?|[班月週日]|性別|日付|class|group|year|month|week|day|sex|gender|date",
    re.I,
)
HEADING = re.compile(
    r"names?|student|pupil|patient|scores?|value|氏\s*名|名前|生徒名?|患者名?|点数|得点"
    r"|id|no\.|.*番号|クラス|年度|日付|class|group|year|month|week|date",
    re.IGNORECASE,
)
