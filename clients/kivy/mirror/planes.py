"""Draws a frame from its Y, U and V planes, so that no processor converts it."""

from kivy.graphics import BindTexture, Rectangle, RenderContext
from kivy.graphics.texture import Texture
from kivy.uix.widget import Widget

from pinky.client.media.frames import Frame

_SHADER = """
$HEADER$
uniform sampler2D u_plane, v_plane;
uniform vec4 to_red, to_green, to_blue;
uniform vec4 luma, chroma;  // The share that is not padding, and its last texel's centre.
uniform vec2 drawn;  // The size in pixels.
uniform float radius, colour, light;

float luma_at(vec2 place) {
    return texture2D(texture0, min(place * luma.xy, luma.zw)).r;
}

void main(void) {
    // Four samples keep small text whole when the screen is shrunk to a third.
    vec2 near = 0.25 / drawn, across = vec2(near.x, -near.y);
    float y = luma_at(tex_coord0 - near) + luma_at(tex_coord0 + near)
        + luma_at(tex_coord0 - across) + luma_at(tex_coord0 + across);
    vec2 place = min(tex_coord0 * chroma.xy, chroma.zw);
    vec4 yuv = vec4(y / 4.0, texture2D(u_plane, place).r, texture2D(v_plane, place).r, 1.0);
    vec3 rgb = clamp(vec3(dot(to_red, yuv), dot(to_green, yuv), dot(to_blue, yuv)), 0.0, 1.0);
    rgb = light * mix(vec3(dot(rgb, vec3(0.2126, 0.7152, 0.0722))), rgb, colour);
    vec2 corner = max(abs(tex_coord0 - 0.5) * drawn - (drawn / 2.0 - radius), 0.0);
    gl_FragColor = vec4(rgb, frag_color.a * clamp(radius + 0.5 - length(corner), 0.0, 1.0));
}
"""
_TOP_ROW_FIRST = (0, 1, 1, 1, 1, 0, 0, 0)


class Planes(Widget):
    """Fills its box with the latest frame."""

    def __init__(self) -> None:
        self.canvas = RenderContext(
            fs=_SHADER,
            use_parent_projection=True,
            use_parent_modelview=True,
            use_parent_frag_modelview=True,
        )
        super().__init__(size_hint=(None, None))
        self.frame: Frame | None = None
        self._textures: list[Texture] = []
        self._quad = Rectangle()
        self._set(u_plane=1, v_plane=2, radius=0.5)
        self.tint()
        self.bind(pos=self._place, size=self._place)

    def show(self, frame: Frame | None) -> None:
        if frame is self.frame:
            return
        self.frame = frame
        planes = frame.pixels.planes if frame else ()
        sizes = [(plane.line_size, plane.height) for plane in planes]
        if sizes != [texture.size for texture in self._textures]:
            self._allocate(sizes)
        if frame is None:
            return
        for texture, plane in zip(self._textures, planes, strict=True):
            texture.blit_buffer(memoryview(plane), colorfmt="luminance")
        luma, chroma = (
            (
                plane.width / plane.line_size,
                1.0,
                (plane.width - 0.5) / plane.line_size,
                (plane.height - 0.5) / plane.height,
            )
            for plane in planes[:2]
        )
        red, green, blue = (tuple(map(float, row)) for row in frame.to_rgb)
        self._set(luma=luma, chroma=chroma, to_red=red, to_green=green, to_blue=blue)
        self.canvas.ask_update()

    def tint(self, *, colour: float = 1.0, light: float = 1.0) -> None:
        self._set(colour=colour, light=light)

    def round_corners(self, radius: float) -> None:
        self._set(radius=max(0.5, float(radius)))

    def _allocate(self, sizes: list[tuple[int, int]]) -> None:
        self.canvas.clear()
        self._textures = [Texture.create(size=size, colorfmt="luminance") for size in sizes]
        if sizes:
            y, u, v = self._textures
            with self.canvas:
                BindTexture(texture=u, index=1)
                BindTexture(texture=v, index=2)
                self._quad = Rectangle(texture=y, tex_coords=_TOP_ROW_FIRST)
            self._place()

    def _place(self, *_: object) -> None:
        self._quad.pos, self._quad.size = self.pos, self.size
        self._set(drawn=(max(1.0, float(self.width)), max(1.0, float(self.height))))

    def _set(self, **uniforms: object) -> None:
        for name, value in uniforms.items():
            self.canvas[name] = value
