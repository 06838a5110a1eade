import io

import psutil
import pygame
import pytest

from tests.in_game.fake_pygame.rig import DATA, as_on_real_pygame, boot, outcome

ENDED = pygame.USEREVENT


def test_sounds_and_errors_are_as_pygames_own():
    def observe():
        mixer, music = pygame.mixer, pygame.mixer.music
        sound = mixer.Sound(DATA / "boom.wav")
        sound.set_volume(0.3)
        samples = pygame.sndarray.array(sound)
        seen = [
            mixer.get_init(),
            (round(sound.get_length(), 4), sound.get_volume(), hash(sound.get_raw())),
            (samples.shape, samples.dtype, int(samples.sum())),
            pygame.sndarray.make_sound(samples[:100]).get_raw(),
            round(mixer.Sound(io.BytesIO((DATA / "house_lo.ogg").read_bytes())).get_length(), 4),
            mixer.Sound(buffer=bytes(44100)).get_length(),
            [getattr(sound.play(-1), "id", None) for _ in range(9)],
            (sound.get_num_channels(), mixer.Channel(2).get_sound() is sound),
            outcome(mixer.Sound, "missing.wav"),
            outcome(mixer.Sound, DATA / "missing.wav"),
            outcome(mixer.Sound, __file__),
            outcome(music.load, "missing.ogg"),
            outcome(music.load, __file__),
            outcome(music.play),
            outcome(mixer.Channel, 8),
        ]
        mixer.quit()
        return [*seen, outcome(mixer.Sound, DATA / "boom.wav"), outcome(music.get_busy)]

    as_on_real_pygame(observe)


def test_a_sound_plays_for_its_length_and_then_the_queued_one():
    boot().open()
    second = pygame.Sound(buffer=bytes(44100 * 4))
    channel = second.play(loops=1)
    channel.set_endevent(ENDED)
    channel.queue(second)
    pygame.time.wait(1999)
    assert pygame.event.get() == []
    pygame.time.wait(1)
    assert [event.type for event in pygame.event.get()] == [ENDED]
    channel.pause()
    pygame.time.wait(5000)
    channel.unpause()
    while pygame.mixer.get_busy():
        pass
    assert pygame.time.get_ticks() == 8000


def test_music_ends_on_the_virtual_clock():
    boot().open()
    music = pygame.mixer.music
    music.load(DATA / "house_lo.ogg")
    music.set_endevent(ENDED)
    music.play()
    pygame.time.wait(1000)
    assert (music.get_busy(), music.get_pos()) == (True, 1000)
    assert pygame.event.wait().type == ENDED
    length = pygame.Sound(DATA / "house_lo.ogg").get_length()
    assert pygame.time.get_ticks() == pytest.approx(length * 1000, abs=17)
    music.play(-1)
    music.fadeout(500)
    pygame.time.wait(500)
    assert not music.get_busy()


def test_no_thread_is_left_running():
    boot().open()
    pygame.time.set_timer(ENDED, 10)
    assert pygame.Sound(DATA / "boom.wav").play().get_busy()
    assert psutil.Process().num_threads() == 1
