//! Images that are on the graphics card. Each leaves at the first upload after its last owner has
//! let it go.

use std::sync::{Arc, Weak};

use egui::{ColorImage, Context, Id, TextureHandle, TextureId, TextureOptions};
use image::{RgbaImage, imageops};

use crate::view::Color;

#[derive(Clone)]
struct Upload {
    image: Weak<RgbaImage>,
    handle: TextureHandle,
}

/// Uploads the image, unless that has been done.
pub fn texture(ctx: &Context, image: &Arc<RgbaImage>) -> TextureId {
    let is_of_image = |upload: &&Upload| upload.image.as_ptr() == Arc::as_ptr(image);
    let known = with_uploads(ctx, |uploads| {
        Some(uploads.iter().find(is_of_image)?.handle.id())
    });
    if let Some(id) = known {
        return id;
    }
    let longest_side = ctx.input(|input| input.max_texture_side) as u32;
    let pixels = fitted(image, longest_side);
    let handle = ctx.load_texture("picture", pixels, TextureOptions::LINEAR);
    let id = handle.id();
    with_uploads(ctx, |uploads| {
        uploads.retain(|upload| upload.image.strong_count() > 0);
        uploads.push(Upload {
            image: Arc::downgrade(image),
            handle,
        });
    });
    id
}

fn with_uploads<T>(ctx: &Context, work: impl FnOnce(&mut Vec<Upload>) -> T) -> T {
    ctx.data_mut(|data| work(data.get_temp_mut_or_default(Id::NULL)))
}

/// Shrunk, if it is larger than the graphics card takes.
fn fitted(image: &RgbaImage, longest_side: u32) -> ColorImage {
    let width = image.width().min(longest_side);
    let height = image.height().min(longest_side);
    let image = if image.dimensions() == (width, height) {
        image
    } else {
        &imageops::thumbnail(image, width, height)
    };
    ColorImage {
        size: [image.width() as usize, image.height() as usize],
        pixels: image.pixels().map(|pixel| Color(pixel.0).into()).collect(),
    }
}
