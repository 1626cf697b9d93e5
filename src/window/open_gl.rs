//! Drawing with OpenGL, where there is no Vulkan.
//!
//! Bevy falls back on OpenGL, but never tells it of the display, so it cannot show anything. Before the first frame, this
//! puts a device that was told in place of Bevy's.

use std::sync::Arc;

use bevy_app::{App, Plugin};
use bevy_render::RenderApp;
use bevy_render::render_resource::PipelineCache;
use bevy_render::renderer::{RenderAdapter, RenderAdapterInfo, RenderDevice, RenderInstance, RenderQueue, WgpuWrapper};
use bevy_winit::DisplayHandleWrapper;
use nannou::prelude::block_on;

use super::engine_faults;

pub struct OpenGl;

impl Plugin for OpenGl {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        replace_device(app);
    }
}

fn replace_device(app: &mut App) -> Option<()> {
    let world = app.world();
    world.get_resource::<RenderAdapterInfo>().filter(|adapter| adapter.backend == wgpu::Backend::Gl)?;
    let display = Box::new(world.get_resource::<DisplayHandleWrapper>()?.0.clone());
    let told = wgpu::InstanceDescriptor::new_with_display_handle(display);
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends: wgpu::Backends::GL, ..told });
    let adapter = block_on(instance.request_adapter(&Default::default())).ok()?;
    let old = world.get_resource::<RenderDevice>()?;
    let wanted = wgpu::DeviceDescriptor {
        required_features: old.features(),
        required_limits: old.limits(),
        ..Default::default()
    };
    let (device, queue) = block_on(adapter.request_device(&wanted)).ok()?;

    // Bevy builds some compute shaders for 3D that OpenGL refuses. We never run them.
    device.on_uncaptured_error(Arc::new(|error| {
        if !error.to_string().contains("create_compute_pipeline") {
            engine_faults::note(&error.to_string());
        }
    }));

    let device = RenderDevice::from(device);
    let (queue, adapter) =
        (RenderQueue(Arc::new(WgpuWrapper::new(queue))), RenderAdapter(Arc::new(WgpuWrapper::new(adapter))));
    app.insert_resource(device.clone()).insert_resource(queue.clone()).insert_resource(adapter.clone());
    app.get_sub_app_mut(RenderApp)?
        .insert_resource(PipelineCache::new(device.clone(), adapter.clone(), true))
        .insert_resource(RenderInstance(Arc::new(WgpuWrapper::new(instance))))
        .insert_resource(device)
        .insert_resource(queue)
        .insert_resource(adapter);
    Some(())
}
