"""Reads a reel as the browser does."""


def lying(reel, index):
    """The pieces on the table in one frame, by key."""
    pieces = {}
    for frame in reel.frames[: range(len(reel.frames))[index] + 1]:
        for key in frame.drop:
            del pieces[key]
        pieces |= {piece["key"]: piece for piece in frame.put}
    return pieces


def words_on(reel, piece):
    return [words for tag, _, words in reel.art[piece["art"]] if tag == "text"]


def written(reel, index, area, prefix=""):
    """All words on the pieces of one area."""
    return [
        words
        for key, piece in lying(reel, index).items()
        if piece["at"][0] == area and key.startswith(prefix)
        for words in words_on(reel, piece)
    ]
