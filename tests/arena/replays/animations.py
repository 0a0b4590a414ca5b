"""Reads an animation as the browser does."""


def lying(animation, index):
    """The pieces on the table in one frame, by key."""
    pieces = {}
    for frame in animation.frames[: range(len(animation.frames))[index] + 1]:
        for key in frame.drop:
            del pieces[key]
        pieces |= {piece["key"]: piece for piece in frame.put}
    return pieces


def words_on(animation, piece):
    return [words for tag, _, words in animation.art[piece["art"]] if tag == "text"]


def written(animation, index, area, prefix=""):
    """All words on the pieces of one area."""
    return [
        words
        for key, piece in lying(animation, index).items()
        if piece["at"][0] == area and key.startswith(prefix)
        for words in words_on(animation, piece)
    ]
